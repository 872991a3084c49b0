package io.proflake.format.pprof;

import io.proflake.format.DumpException;
import io.proflake.format.Limits;
import java.util.ArrayList;
import java.util.List;

/** One table of a report, held until it has ended. */
final class ReportTable {
  private final Heading heading;
  private final TableColumns layout;
  private final List<Row> rows = new ArrayList<>();
  private long characters;

  ReportTable(Heading heading, TableColumns layout) {
    this.heading = heading;
    this.layout = layout;
  }

  Heading heading() {
    return heading;
  }

  TableColumns layout() {
    return layout;
  }

  int size() {
    return rows.size();
  }

  void add(Row row, int length, long line) throws DumpException {
    characters += length;
    Limits.ENTRIES.check(rows.size() + 1L, line);
    Limits.NAME_BYTES.check(characters, line);
    rows.add(row);
  }

  void dropLast() {
    rows.remove(rows.size() - 1);
  }

  <T extends Row> List<T> rows(Class<T> kind) {
    return rows.stream().filter(kind::isInstance).map(kind::cast).toList();
  }
}
