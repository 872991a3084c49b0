package io.proflake.format.table;

import io.proflake.format.DumpException;
import io.proflake.format.DurationUnit;
import io.proflake.format.Numbers;
import io.proflake.format.Words;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Where a table keeps each field, and in what unit. */
final class Columns {
  // `sql --output csv` puts an apostrophe before text that a spreadsheet would run as a formula.
  private static final Pattern GUARDED = Pattern.compile("'++[-=+@\\t\\r]");
  private static final Pattern UNIT_HEADING = Pattern.compile("(?i)(time[ _]?)?units?");
  private static final Pattern THOUSANDS = Pattern.compile("[1-9]\\d{0,2},\\d{3}(?:\\.\\d+)?");

  private static final int FIELDS = TimerColumn.values().length;

  private record Column(int index, DurationUnit unit) {}

  private final Header header;
  private final Map<TimerColumn, Column> columns = new EnumMap<>(TimerColumn.class);
  private final RunColumns others = new RunColumns();
  private int needed;
  private boolean endsInName;
  private int unitColumn = -1;

  Columns(Header header) throws DumpException {
    this.header = header;
    Map<TimerColumn, String> unusable = new EnumMap<>(TimerColumn.class);
    for (int index = 0; index < header.cells().size(); index++) {
      String heading = header.cells().get(index);
      Header.Meaning meaning = Header.meaning(heading);
      if (meaning == null) {
        if (UNIT_HEADING.matcher(heading.strip()).matches()) {
          unitColumn = index;
        } else {
          others.add(heading, index);
        }

        continue;
      }

      if (meaning.unit() == null) {
        unusable.put(meaning.field(), heading);
      } else if (columns.put(meaning.field(), new Column(index, meaning.unit())) != null) {
        throw new DumpException(
            header.line(),
            "two columns are headed " + meaning.field().heading() + ". Rename or remove one");
      } else {
        needed = index + 1;
        endsInName = meaning.field() == TimerColumn.TIMER || meaning.field() == TimerColumn.JOB;
      }
    }

    for (Map.Entry<TimerColumn, String> column : unusable.entrySet()) {
      boolean share =
          column.getValue().contains("%") && (has(TimerColumn.EXCL) || has(TimerColumn.INCL));
      if (!has(column.getKey()) && !share) {
        throw new DumpException(
            header.line(),
            "the heading \""
                + column.getValue()
                + "\" gives no unit of time. Use ns, us, ms, s, min or h, as in \"excl (ms)\"");
      }
    }
  }

  RunColumns others() {
    return others;
  }

  boolean has(TimerColumn field) {
    return columns.containsKey(field);
  }

  /** Whether a row has a cell for each column that is read, and none beyond the header. */
  boolean fits(List<String> cells) {
    for (int index = header.cells().size(); index < cells.size(); index++) {
      if (!cells.get(index).isBlank()) {
        return false;
      }
    }

    return cells.size() >= needed;
  }

  /** A cell of a row that {@link #fits}, without padding; empty if there is no such column. */
  String cell(List<String> cells, TimerColumn field) {
    Column column = columns.get(field);
    return column == null ? "" : unpadded(cells.get(column.index()));
  }

  static String unpadded(String cell) {
    int start = 0;
    int end = cell.length();
    while (start < end && Words.isBlank(cell.charAt(start))) {
      start++;
    }

    while (start < end && Words.isBlank(cell.charAt(end - 1))) {
      end--;
    }

    return cell.substring(start, end);
  }

  String name(List<String> cells, TimerColumn field) {
    // With every column of `timers`, it is proflake's own output, whose names are exact.
    Column exact = columns.size() == FIELDS ? columns.get(field) : null;
    return unguarded(exact == null ? cell(cells, field) : cells.get(exact.index()));
  }

  static String unguarded(String cell) {
    return cell.startsWith("'") && GUARDED.matcher(cell).lookingAt() ? cell.substring(1) : cell;
  }

  /** Refuses a row that states another unit of time than the headings give. */
  void checkUnit(List<String> cells, long line) throws DumpException {
    String cell = unitColumn >= 0 && unitColumn < cells.size() ? cells.get(unitColumn).strip() : "";
    DurationUnit stated = cell.isEmpty() ? null : DurationUnit.of(cell);
    if (stated != null
        && stated != unit(has(TimerColumn.EXCL) ? TimerColumn.EXCL : TimerColumn.INCL)) {
      throw new DumpException(
          line,
          "this row's unit is "
              + cell
              + ", but a unit is read only from a heading. Give all rows one unit, and head the"
              + " times like \"excl ("
              + cell
              + ")\"");
    }
  }

  /**
   * Refuses a row in which an unquoted thousands separator may have shifted the cells to the right.
   * Call it only for a row with more cells than others of its file.
   */
  void checkShift(List<String> cells, long line) throws DumpException {
    // A shift would have pushed the last column that is read into the next cell.
    if (header.separator() != ',' || !(endsInName || Numbers.isNumber(cells.get(needed)))) {
      return;
    }

    for (Map.Entry<TimerColumn, Column> column : columns.entrySet()) {
      if (!column.getKey().isMeasure()) {
        continue;
      }

      int index = column.getValue().index();
      String joined = cells.get(index).stripLeading() + "," + cells.get(index + 1).stripTrailing();
      if (THOUSANDS.matcher(joined).matches()) {
        throw new DumpException(
            line,
            joined
                + " under "
                + column.getKey().heading()
                + " is ambiguous: it may be one number or two cells. Remove thousands separators,"
                + " or give every row as many cells as the header");
      }
    }
  }

  DurationUnit unit(TimerColumn field) {
    Column column = columns.get(field);
    return column == null ? DurationUnit.SECONDS : column.unit();
  }
}
