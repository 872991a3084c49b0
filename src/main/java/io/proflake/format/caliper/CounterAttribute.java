package io.proflake.format.caliper;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A numeric attribute that is not the regions' time: a hardware counter, a top-down ratio, bytes
 * for each repetition. Its name lists the operations that made it, outermost first, as in {@code
 * sum#sum#papi.PAPI_TOT_CYC}, and those decide whether its values can be added.
 *
 * @param counter the name under which it is stored
 */
record CounterAttribute(String counter, Kind kind) {
  static final String HIDDEN_SUM = "avg.sum#";

  enum Kind {
    /** An amount in the region itself, which adds up over records and paths. */
    EXCLUSIVE,
    /** The same for the region and all below it. */
    INCLUSIVE,
    /** A ratio, a size or an extreme, which means nothing when added. */
    SINGLE
  }

  private static final Set<String> ADDING = Set.of("sum", "inclusive", "scale", "iscale");
  private static final Set<String> OTHERS = Set.of("any", "avg", "min", "max", "variance");

  /** The time, calls and bookkeeping, under their own names and json-split's aliases. */
  private static final Pattern NO_METRIC =
      Pattern.compile(
          "(?i)time\\.[\\w.]+|cupti\\.(?:host\\.duration|timestamp)|s?count|(?:rc|region)\\.count"
              + "|aggregate\\.slot|mpi\\.rank|node order|time(?: \\((?:inc|exc)\\)| %)?"
              + "|.* time(?:/rank)?(?: \\(exc\\))?|calls(?:/rank)?(?: \\(\\w+\\))?");

  private static final Pattern PAPI = Pattern.compile("^papi\\.|^(?=PAPI_)");

  /**
   * Null if the attribute is no metric.
   *
   * @param plain what a name with no operation is, if anything: most are ids or iteration numbers
   */
  static @Nullable CounterAttribute of(String attribute, @Nullable Kind plain) {
    boolean hiddenSum = attribute.startsWith(HIDDEN_SUM);
    String base = hiddenSum ? "sum#" + attribute.substring(HIDDEN_SUM.length()) : attribute;
    List<String> operations = new ArrayList<>();
    for (int at = base.indexOf('#'); at >= 0; at = base.indexOf('#')) {
      String operation = base.substring(0, at);
      if (!ADDING.contains(operation) && !OTHERS.contains(operation)) {
        return null;
      }

      operations.add(operation);
      base = base.substring(at + 1);
    }

    if (NO_METRIC.matcher(base).matches()) {
      return null;
    }

    boolean ratio = base.contains("/") || base.startsWith("topdown.");
    if (ratio || !ADDING.containsAll(operations)) {
      return hiddenSum
          ? null
          : new CounterAttribute(attribute.replaceFirst("^(?:any#)+", ""), Kind.SINGLE);
    }

    // Scaled values have another unit, so they keep that in their name.
    boolean scaled = operations.contains("scale") || operations.contains("iscale");
    String counter = (scaled ? "scale#" : "") + PAPI.matcher(base).replaceFirst("");
    if (operations.contains("inclusive") || operations.contains("iscale")) {
      return new CounterAttribute(counter, Kind.INCLUSIVE);
    }

    Kind kind = !operations.isEmpty() || PAPI.matcher(base).find() ? Kind.EXCLUSIVE : plain;
    return kind == null ? null : new CounterAttribute(counter, kind);
  }
}
