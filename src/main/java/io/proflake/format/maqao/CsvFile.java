package io.proflake.format.maqao;

import io.proflake.format.CsvSplitter;
import io.proflake.format.DumpException;
import io.proflake.format.DumpFile;
import io.proflake.format.Limits;
import io.proflake.format.Lines;
import io.proflake.format.Numbers;
import io.proflake.format.Reading;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rows of one of MAQAO's CSV files, as it wrote them or as a spreadsheet saved them. */
final class CsvFile implements Closeable {
  private static final Pattern SEPARATOR = Pattern.compile("[;,\t]");
  private static final Pattern EMPTY = Pattern.compile("[;,\"`\\s]*+");
  private static final Pattern UNKNOWN = Pattern.compile("(?i)|N/?A|nil|-?nan|-?inf");
  private static final int MOST_TITLE_LINES = 10;

  private final DumpFile file;
  private final Lines lines;
  private CsvSplitter csv = new CsvSplitter(';');
  private List<String> headings = List.of();
  private List<String> cells = List.of();
  private boolean endsInSeparator;
  private boolean cut;
  private long bytes;

  CsvFile(DumpFile file, Reading reading) throws IOException {
    this.file = file;
    this.lines = reading.lines(file);
  }

  /** Moves to the first row that has one of these headings, in lower case; false if none has. */
  boolean findHeadings(String... wanted) throws IOException {
    while (lines.number() < MOST_TITLE_LINES && lines.next()) {
      String line = lines.text().strip();
      Matcher first = SEPARATOR.matcher(line);
      if (first.find()) {
        char separator = line.charAt(first.start());
        csv = new CsvSplitter(separator);
        // Quotes are dropped first: a title line may hold unbalanced ones, and no heading needs
        // any.
        headings = split(line.toLowerCase(Locale.ROOT).replace("\"", ""));
        endsInSeparator = line.charAt(line.length() - 1) == separator;
        if (Arrays.stream(wanted).anyMatch(headings::contains)) {
          cut = !lines.terminated() && !endsInSeparator;
          return true;
        }
      }
    }

    return false;
  }

  List<String> headings() {
    return headings;
  }

  /** Moves to the next whole row. */
  boolean next() throws IOException {
    while (lines.next()) {
      String line = lines.text();
      bytes += line.length();
      Limits.NAME_BYTES.check(bytes, line());
      Limits.ENTRIES.check(line(), line());
      if (EMPTY.matcher(line).matches()) {
        continue;
      }

      // MAQAO ends every row with the separator, so a row cut short has fewer cells.
      cells = split(line);
      if (!lines.terminated() && cells.size() < headings.size()) {
        cut = true;
        return false;
      }

      return true;
    }

    return false;
  }

  /** Moves to the next row of a function or a loop, and refuses one that is damaged. */
  boolean nextMeasurement() throws IOException {
    while (next()) {
      if (!isTotal()) {
        requireAllCells();
        if (text("function_name").isEmpty()) {
          throw refusal("expected a name under function_name, but found none");
        }

        return true;
      }
    }

    return false;
  }

  /** MAQAO always names the module; a row of totals added in a spreadsheet does not. */
  private boolean isTotal() {
    return cells.size() > headings.indexOf("function_name")
        && headings.contains("module")
        && text("module").isEmpty()
        && text("function_name").matches("(?i)|totals?|sum");
  }

  private void requireAllCells() throws DumpException {
    int least = headings.size() - (endsInSeparator ? 1 : 0);
    if (cells.size() < least
        || cells.subList(least, cells.size()).stream().anyMatch(cell -> !cell.isEmpty())) {
      throw refusal("expected " + least + " cells in this row, but found " + cells.size());
    }
  }

  /** Whether the file ended inside a row. */
  boolean cut() {
    return cut;
  }

  long line() {
    return lines.number();
  }

  /** The cell under this heading; empty if there is none. */
  String text(String heading) {
    int column = headings.indexOf(heading);
    return column < 0 || column >= cells.size() ? "" : cells.get(column);
  }

  double number(String heading) throws DumpException {
    String cell = text(heading);
    // MAQAO groups no digits, so a comma is a spreadsheet's decimal mark.
    double value = Numbers.parse(cell.replace(',', '.'));
    if (Double.isNaN(value) && !UNKNOWN.matcher(cell).matches()) {
      throw refusal("expected a number under " + heading + ", but found \"" + cell + "\"");
    }

    return value;
  }

  DumpException refusal(String why) {
    return new DumpException(
        file, line(), why + ". Bring the file as MAQAO wrote it, or " + ExperimentFolder.PAGE);
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }

  /** No cells if the line ends inside quotes. */
  private List<String> split(String line) throws DumpException {
    try {
      return Objects.requireNonNullElse(csv.cells(line, line()), List.of());
    } catch (DumpException e) {
      throw refusal(String.valueOf(e.getMessage()));
    }
  }
}
