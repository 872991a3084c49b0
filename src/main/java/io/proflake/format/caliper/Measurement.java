package io.proflake.format.caliper;

import static io.proflake.model.Sink.UNKNOWN;

import io.proflake.format.CallTree;
import io.proflake.format.DumpException;
import io.proflake.format.Numbers;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One record or row of either form. It is reused. */
final class Measurement {
  private final Map<KnownAttribute, String> values = new EnumMap<>(KnownAttribute.class);
  private final Map<CounterAttribute, Double> metrics = new LinkedHashMap<>();
  private int path = CallTree.TOP;
  private long line;

  void reset(long newLine) {
    values.clear();
    metrics.clear();
    path = CallTree.TOP;
    line = newLine;
  }

  /** The first value of a field wins, so give the innermost first. */
  void set(KnownAttribute field, String value) {
    values.putIfAbsent(field, value);
  }

  /** A value that is no number, as a ratio of 0 by 0 gives, is left unknown. */
  void set(CounterAttribute metric, String value) {
    double number = Numbers.parse(value);
    if (!Double.isNaN(number)) {
      metrics.putIfAbsent(metric, number);
    }
  }

  Map<CounterAttribute, Double> metrics() {
    return metrics;
  }

  void path(int node) {
    path = node;
  }

  int path() {
    return path;
  }

  long line() {
    return line;
  }

  @Nullable String text(KnownAttribute field) {
    return values.get(field);
  }

  /** The first of these fields that it has. */
  @Nullable KnownAttribute first(List<KnownAttribute> fields) {
    for (KnownAttribute field : fields) {
      if (values.containsKey(field)) {
        return field;
      }
    }

    return null;
  }

  /** Unknown if the field is absent. */
  double number(@Nullable KnownAttribute field) throws DumpException {
    String text = field == null ? null : values.get(field);
    if (field == null || text == null) {
      return UNKNOWN;
    }

    double value = Numbers.parse(text);
    if (Double.isNaN(value)) {
      throw damaged(line, "a number for " + field.attribute() + ", found '" + text + "'");
    }

    return value;
  }

  /** A rank or a thread's number; 0 if the record names none. */
  int index(KnownAttribute field) throws DumpException {
    String text = values.getOrDefault(field, "0");
    int index = Numbers.index(text);
    if (index < 0) {
      String what = field == KnownAttribute.RANK ? "a rank" : "a thread's number";
      throw damaged(line, what + " for " + field.attribute() + ", found '" + text + "'");
    }

    return index;
  }

  static DumpException damaged(long line, String expected) {
    return new DumpException(line, "expected " + expected + ". Bring the file as Caliper wrote it");
  }
}
