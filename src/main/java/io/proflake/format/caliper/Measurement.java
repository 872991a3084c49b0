package io.proflake.format.caliper;

import static io.proflake.model.Sink.UNKNOWN;

import io.proflake.format.CallTree;
import io.proflake.format.DumpException;
import io.proflake.format.Numbers;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One record or row of either form. It is reused. */
final class Measurement {
  private final Map<Field, String> values = new EnumMap<>(Field.class);
  private int path = CallTree.TOP;
  private long line;

  void reset(long newLine) {
    values.clear();
    path = CallTree.TOP;
    line = newLine;
  }

  /** The first value of a field wins, so give the innermost first. */
  void set(Field field, String value) {
    values.putIfAbsent(field, value);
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

  @Nullable String text(Field field) {
    return values.get(field);
  }

  /** The first of these fields that it has. */
  @Nullable Field first(List<Field> fields) {
    for (Field field : fields) {
      if (values.containsKey(field)) {
        return field;
      }
    }

    return null;
  }

  /** Unknown if the field is absent. */
  double number(@Nullable Field field) throws DumpException {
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

  /** 0 if the record names none. */
  int rank() throws DumpException {
    String text = values.getOrDefault(Field.RANK, "0");
    int rank = Numbers.index(text);
    if (rank < 0) {
      throw damaged(line, "a rank for mpi.rank, found '" + text + "'");
    }

    return rank;
  }

  static DumpException damaged(long line, String expected) {
    return new DumpException(line, "expected " + expected + ". Bring the file as Caliper wrote it");
  }
}
