package io.proflake.format.nsys;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Where the cells that are read stand in CSV or TSV, whose columns a spreadsheet may have moved.
 *
 * @param unit that of the total, as the heading spells it
 */
record CsvHeading(
    char separator,
    int columns,
    int percent,
    int total,
    int count,
    int name,
    @Nullable String unit) {
  private static final int LONGEST = 2000;
  private static final Pattern PERCENT = Pattern.compile("(?i)time *\\(%\\)");
  private static final Pattern TOTAL = Pattern.compile("(?i)total time(?: *\\((\\S+)\\))?");
  private static final Pattern COUNT =
      Pattern.compile("(?i)instances|(?:num )?calls|count|operations");
  private static final Pattern NAME = Pattern.compile("(?i)name|operation|range");

  /** Null unless the line names all four cells. */
  static @Nullable CsvHeading of(String line) {
    int first =
        line.length() > LONGEST || !line.contains("(%)")
            ? -1
            : StringUtils.indexOfAny(line, ",;\t");
    if (first < 0) {
      return null;
    }

    // No heading holds a separator or a quote of its own.
    List<String> cells =
        List.of(
            StringUtils.stripAll(
                StringUtils.splitPreserveAllTokens(line, line.charAt(first)), "\" \t"));
    int percent = find(cells, PERCENT);
    int total = find(cells, TOTAL);
    int count = find(cells, COUNT);
    int name = find(cells, NAME);
    // Nsight Systems puts the count third, whatever a version calls it.
    count = count < 0 && percent == 0 && total == 1 && name > 2 ? 2 : count;
    if (percent < 0 || total < 0 || count < 0 || name < 0) {
      return null;
    }

    Matcher unit = TOTAL.matcher(cells.get(total));
    return new CsvHeading(
        line.charAt(first),
        cells.size(),
        percent,
        total,
        count,
        name,
        unit.matches() ? unit.group(1) : null);
  }

  private static int find(List<String> cells, Pattern heading) {
    int at = cells.size() - 1;
    while (at >= 0 && !heading.matcher(cells.get(at)).matches()) {
      at--;
    }

    return at;
  }
}
