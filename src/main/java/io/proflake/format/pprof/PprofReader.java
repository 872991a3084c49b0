package io.proflake.format.pprof;

import io.proflake.format.DumpException;
import io.proflake.format.DumpFile;
import io.proflake.format.LogFormat;
import io.proflake.format.LogLine;
import io.proflake.format.Reading;
import io.proflake.format.Span;
import io.proflake.format.Words;
import io.proflake.format.tau.Metric;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the reports in a log and cuts them into sections. */
final class PprofReader implements LogFormat.Reader {
  static final String BANNER = "Reading Profile files in ";
  static final String PROTOCOL = "default.dep";

  private static final Pattern COUNTER = Pattern.compile("MULTI__([^/]+)/[^/]*$");
  private static final Pattern PROTOCOL_COUNT = Pattern.compile("\\d+ templated_functions.*");
  private static final Pattern RULE = Pattern.compile("[-\u2013\u2014]{3,}");
  private static final Pattern NUMBERS = Pattern.compile("[-+0-9.,:E ]+");
  // How many lines of other text to read after a table, to see whether they merely interrupt it.
  private static final int LOOK_AHEAD = 3;

  /** Where a report may begin. Nothing counts until a column heading confirms it. */
  private record Start(long line, @Nullable Span span, String counter) {}

  private final DumpFile file;
  private final Reading reading;
  private @Nullable Start start;
  private boolean banner;
  private String bannerPath = "";
  private @Nullable Heading heading;
  private @Nullable RunWriter report;
  private @Nullable ReportTable section;
  private TableColumns lastLayout = TableColumns.TIMES;
  private boolean gap;
  private boolean lastRowUnterminated;
  private int rules;
  private int lookAhead;
  private long number;
  private boolean protocol;

  PprofReader(DumpFile file, Reading reading) {
    this.file = file;
    this.reading = reading;
  }

  @Override
  public boolean line(LogLine line) throws IOException {
    number = line.number();
    List<String> words = Words.split(line.text());
    String text = String.join(" ", words);
    if (protocol && PROTOCOL_COUNT.matcher(text).matches()) {
      reading.refuse(
          file,
          number - 1,
          "this is what pprof -d prints for other programs, not its report. Run pprof without -d, or bring the profile.* files");
    }

    protocol = text.equals(PROTOCOL) || (protocol && text.isEmpty());
    if (Pasted.is(text)) {
      Pasted.split(
          text, (part, last) -> take(part, Words.split(part), null, !last || line.terminated()));
    } else {
      take(text, words, line, line.terminated());
    }

    return protocol || start != null || section != null || lookAhead > 0;
  }

  @Override
  public void end() throws IOException {
    if (report != null
        && section != null
        && (report.lacksRows(section)
            || (lastRowUnterminated && RunWriter.endsInHalfAPath(section)))) {
      if (lastRowUnterminated) {
        section.dropLast();
      }

      cut();
    } else if (heading != null && !banner) {
      cut();
    }

    dropStart();
    finishReport();
  }

  /** Takes a line of the report, which was one of the file too unless it had been pasted. */
  private void take(String text, List<String> words, @Nullable LogLine line, boolean terminated)
      throws DumpException {
    if (text.isEmpty()) {
      gap = true;
    } else if (RULE.matcher(text).matches()) {
      // The first rule underlines the column heading; a second one closes even an empty table.
      if (section != null && (section.size() > 0 || ++rules > 1)) {
        closeSection();
      }
    } else if (section == null || !row(section, text, words, terminated)) {
      if (section != null && section.size() == 0 && TableColumns.UNITS.matcher(text).matches()) {
        return;
      }

      other(text, words, line, terminated);
    }
  }

  private boolean row(ReportTable table, String text, List<String> words, boolean terminated)
      throws DumpException {
    TableColumns layout = table.layout();
    Row row = layout.row(words);
    // After a blank line come other programs' numbers, unless the report was double-spaced.
    if (report == null || row == null || (gap && table.size() > 0 && !layout.beginsRow(words, 0))) {
      return false;
    }

    report.include(text);
    if (holdsRow(words, layout, layout.numbers() + 1)) {
      report.partial(
          number,
          "several rows run together on this line, and are left out. Bring the report with its own line breaks");
    } else {
      table.add(row, text.length(), number);
      lastRowUnterminated = !terminated;
    }

    gap = false;
    return true;
  }

  private void other(String text, List<String> words, @Nullable LogLine line, boolean terminated)
      throws DumpException {
    Heading found = heading(text);
    TableColumns layout = found == null ? TableColumns.parse(text) : null;
    if (found == null
        && layout == null
        && !terminated
        && report != null
        && !banner
        && (heading != null || beginsLikeReport(text))) {
      // The file was cut in this line; the table that it ends stays open for the checks at the end.
      cut();
      return;
    }

    if (found == null && report != null && section != null) {
      report.endedByOtherText(section, number);
    }

    closeSection();
    if (text.startsWith(BANNER)) {
      dropStart();
      Matcher counter = COUNTER.matcher(text);
      start =
          new Start(
              number,
              line == null ? null : line.span(),
              counter.find() ? counter.group(1) : "unknown");
      banner = true;
      bannerPath = text.substring(BANNER.length()).replaceFirst("\\.\\*$", "");
    } else if (found != null) {
      if (!banner) {
        dropStart();
        start = new Start(number, line == null ? null : line.span(), "unknown");
      }

      heading = found;
    } else if (layout != null
        && heading != null
        && start != null
        && layout.events() == (heading.kind() == Heading.Kind.EVENTS)) {
      openSection(start, heading, layout, text);
    } else {
      interruption(words);
    }
  }

  private @Nullable Heading heading(String text) {
    Heading found = Heading.parse(text);
    // Away from the banner, a file's name alone on a line is somebody else's output.
    boolean mayNameFile = banner || text.startsWith(Heading.FILE_EVENTS);
    return found == null && mayNameFile ? Heading.ofFile(text, bannerPath) : found;
  }

  private void openSection(Start from, Heading opened, TableColumns layout, String columns)
      throws DumpException {
    if (report == null || banner || !report.continuesWith(opened, layout)) {
      if (layout.events()) {
        // User events with no timers before them, as manuals show them, are no run.
        dropStart();
        lookAhead = 0;
        return;
      }

      finishReport();
      Metric metric = new Metric(layout.counts() ? from.counter() : "TIME", true, !layout.counts());
      report = new RunWriter(file, reading, from.line(), from.span(), metric);
      start = null;
    }

    dropStart();
    report.open(opened, number);
    report.include(
        opened.kind()
            + " "
            + opened.node()
            + " "
            + opened.context()
            + " "
            + opened.thread()
            + " "
            + columns);
    section = new ReportTable(opened, layout);
    lastLayout = layout;
    rules = 0;
    gap = false;
    lastRowUnterminated = false;
  }

  private void interruption(List<String> words) {
    if (heading != null && report != null) {
      // A section whose column heading is garbled must not go missing unnoticed.
      lookAhead = LOOK_AHEAD;
      lastLayout = heading.kind() == Heading.Kind.EVENTS ? TableColumns.EVENTS : TableColumns.TIMES;
    }

    boolean elided = lookAhead == LOOK_AHEAD && words.size() == 1 && words.get(0).contains("...");
    if (report != null && lookAhead > 0 && (elided || holdsRow(words, lastLayout, 0))) {
      report.partial(
          number,
          "other text interrupts a table, whose later rows are left out. Bring the report as pprof printed it");
    }

    lookAhead = Math.max(0, lookAhead - 1);
    // pprof may print a warning between its banner and the first table.
    if (start == null || !banner || number - start.line() > LOOK_AHEAD * LOOK_AHEAD) {
      dropStart();
    }

    heading = null;
  }

  private static boolean holdsRow(List<String> words, TableColumns layout, int from) {
    return IntStream.range(from, words.size()).anyMatch(at -> layout.beginsRow(words, at));
  }

  private boolean beginsLikeReport(String text) {
    Matcher headingSoFar = Heading.PATTERN.matcher(text);
    boolean numbers = section != null && !gap && NUMBERS.matcher(text).matches();
    return numbers
        || (section != null && section.size() == 0)
        || (!headingSoFar.matches() && headingSoFar.hitEnd());
  }

  private void cut() {
    if (report != null) {
      report.cut(number);
    }
  }

  private void closeSection() throws DumpException {
    if (report != null && section != null) {
      report.take(section, number);
      lookAhead = LOOK_AHEAD;
    }

    section = null;
  }

  private void dropStart() {
    if (start != null && start.span() != null) {
      start.span().close();
    }

    start = null;
    banner = false;
    heading = null;
  }

  private void finishReport() throws DumpException {
    closeSection();
    if (report != null) {
      report.finish(number);
    }

    report = null;
    lookAhead = 0;
  }
}
