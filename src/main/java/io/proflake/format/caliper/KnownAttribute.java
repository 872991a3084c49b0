package io.proflake.format.caliper;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The attributes that are read. Times and calls are listed best first. */
enum KnownAttribute {
  RANK("mpi.rank"),
  OMP_THREAD("omp.thread.id"),
  PTHREAD("pthread.id"),
  HOST("hostname", "env.hostname"),
  CHANNEL("spot.channel"),

  INCL_AVG("avg#inclusive#sum#time.duration"),
  // Older files have each sum only in the hidden attribute from which the average is made.
  INCL_SUM("sum#inclusive#sum#time.duration", "avg.sum#inclusive#sum#time.duration"),
  INCL_MIN("min#inclusive#sum#time.duration"),
  INCL_MAX("max#inclusive#sum#time.duration"),
  // Seconds, despite the names.
  EXCL_SUM("sum#scale#sum#time.duration.ns", "avg.sum#scale#sum#time.duration.ns"),
  EXCL_MIN("min#scale#sum#time.duration.ns"),
  EXCL_MAX("max#scale#sum#time.duration.ns"),
  CALLS_SUM("sum#sum#rc.count", "avg.sum#sum#rc.count"),

  TWICE_SUMMED("sum#sum#time.duration"),
  SUMMED("sum#time.duration"),
  DURATION("time.duration"),
  TWICE_SUMMED_NS("sum#sum#time.duration.ns"),
  SUMMED_NS("sum#time.duration.ns"),
  DURATION_NS("time.duration.ns"),
  SCALED("scale#sum#time.duration.ns"),
  SCALED_HOST("scale#sum#cupti.host.duration"),
  EXCL_ALIAS("time (exc)"),
  TIME_ALIAS("time"),
  // Samples times their period, which json-split calls "time".
  SAMPLED("scount"),

  COUNT("region.count"),
  COUNT_SUMMED("sum#region.count"),
  COUNT_TWICE_SUMMED("sum#sum#region.count"),
  RC_SUMMED("sum#rc.count"),
  CALLS_ALIAS("Calls");

  private static final KnownAttribute[] ALL = values();
  static final int SIZE = ALL.length;

  /** A rank's exclusive time. */
  static final List<KnownAttribute> TIMES =
      List.of(ALL).subList(TWICE_SUMMED.ordinal(), COUNT.ordinal());

  /** A rank's calls. Plain "count" is not among them: it counts snapshots. */
  static final List<KnownAttribute> CALLS = List.of(ALL).subList(COUNT.ordinal(), SIZE);

  private final String attribute;
  private final String otherName;

  KnownAttribute(String attribute) {
    this(attribute, attribute);
  }

  KnownAttribute(String attribute, String otherName) {
    this.attribute = attribute;
    this.otherName = otherName;
  }

  String attribute() {
    return attribute;
  }

  /** Whether it is read even from a hidden attribute. */
  boolean mayBeHidden() {
    return otherName.startsWith(CounterAttribute.HIDDEN_SUM);
  }

  /** The field of a json-split column, which may go by an alias. */
  static @Nullable KnownAttribute ofColumn(String name) {
    for (KnownAttribute field : ALL) {
      if (field.attribute.equals(name) || field.otherName.equals(name)) {
        return field;
      }
    }

    return null;
  }

  /** The field of a stream's attribute. Aliases do not count: "time" may be inclusive there. */
  static @Nullable KnownAttribute ofAttribute(String name) {
    KnownAttribute field = ofColumn(name);
    return field == EXCL_ALIAS || field == TIME_ALIAS || field == CALLS_ALIAS ? null : field;
  }
}
