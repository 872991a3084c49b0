package io.proflake.format.gprof;

import io.proflake.format.DumpException;
import io.proflake.format.DumpFile;
import io.proflake.format.LogFormat;
import io.proflake.format.LogLine;
import io.proflake.format.Reading;
import io.proflake.format.Run;
import io.proflake.format.Span;
import io.proflake.format.Trait;
import io.proflake.format.Words;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Finds the reports in a file, and makes a run of each one's flat profile and call graph. */
final class LogReader implements LogFormat.Reader {
  static final String NO_TIME = "no time accumulated";

  /**
   * How far apart a report's two tables may be. gprof's explanation between them is much shorter.
   */
  private static final int MOST_LINES_BETWEEN = 200;

  /** The texts that gprof prints after a table, which show that the table is whole. */
  private static final List<String> SEQUELS =
      List.of("% the percentage", "This table describes", "Index by function name");

  private final DumpFile file;
  private final Reading reading;
  private @Nullable Report report;
  private @Nullable Part part;
  private boolean noTime;

  private static final class Report {
    private final Span span;
    private final long firstLine;
    private long lastLine;
    private String unit = "seconds";
    private @Nullable FlatTable flat;
    private @Nullable CallGraph graph;
    private @Nullable Part cut;

    Report(LogLine heading) {
      this.span = heading.span();
      this.firstLine = heading.number();
    }
  }

  LogReader(DumpFile file, Reading reading) {
    this.file = file;
    this.reading = reading;
  }

  @Override
  public boolean line(LogLine line) throws IOException {
    String text = Words.squeeze(line.text());
    if (report != null && part != null) {
      if (text.isEmpty()) {
        return true;
      } else if (part.add(text, line)) {
        report.span.extend();
        report.lastLine = line.number();
        return true;
      } else if (part instanceof FlatTable && text.startsWith("(")) {
        // Ports that count cycles put their scale, such as (K), below the heading.
        return true;
      }

      report.cut = SEQUELS.stream().noneMatch(text::startsWith) && part.cutShort() ? part : null;
      part = null;
    }

    Matcher flat = FlatTable.HEADING.matcher(text);
    Matcher graph = CallGraph.HEADING.matcher(text);
    if (flat.matches()) {
      boolean follows =
          report != null
              && report.flat == null
              && report.graph != null
              && report.graph.comesFirst();
      Report into = open(line, follows);
      into.unit = flat.group(1);
      into.flat = new FlatTable();
      part = into.flat;
    } else if (graph.matches()) {
      Report into = open(line, report != null && report.graph == null);
      into.graph = new CallGraph(graph.group(1));
      part = into.graph;
    } else if (text.equals(NO_TIME)) {
      finish();
      noTime = true;
    }

    return part != null;
  }

  @Override
  public void end() throws IOException {
    if (report != null && part != null && part.cutShort()) {
      report.cut = part;
    }

    finish();
  }

  /**
   * The report that a new table belongs to: the current one if the table can be its second, else a
   * new one.
   */
  private Report open(LogLine heading, boolean follows) throws DumpException {
    if (report == null || !follows || heading.number() - report.lastLine > MOST_LINES_BETWEEN) {
      finish();
      report = new Report(heading);
    } else if (report.cut instanceof FlatTable) {
      // With -b the call graph follows the flat profile at once, which shows that it ended.
      report.cut = null;
    }

    report.lastLine = heading.number();
    return report;
  }

  private void finish() throws DumpException {
    Report done = report;
    if (done == null) {
      return;
    }

    report = null;
    done.span.close();
    Map<String, Part.Figures> flat = done.flat == null ? Map.of() : done.flat.functions();
    Map<String, Part.Figures> graph = done.graph == null ? Map.of() : done.graph.functions();
    if (flat.isEmpty() && graph.isEmpty()) {
      // Without gprof's own "no time accumulated", a heading with no rows is only a document's
      // mention of one.
      if (noTime) {
        reading.warn(
            file,
            done.firstLine,
            "this gprof report lists no functions. Compile and link with -pg, and run again");
      }
    } else if (!done.unit.equals("seconds")) {
      reading.refuse(
          file,
          done.firstLine,
          "this gprof report counts "
              + done.unit
              + ", not seconds. Bring one from a gprof that samples time, or convert it to a CSV"
              + " file with the columns timer and excl");
    } else {
      keep(done, flat, graph);
    }

    noTime = false;
  }

  private void keep(Report done, Map<String, Part.Figures> flat, Map<String, Part.Figures> graph)
      throws DumpException {
    Run run = reading.run().ranks(1).own(done.span);
    Map<String, Part.Figures> all = new LinkedHashMap<>(flat);
    graph.forEach(all::putIfAbsent);
    all.forEach(
        (name, own) -> {
          double total = graph.getOrDefault(name, own).total();
          run.rows().timer(0, 0, name, own.calls(), own.self(), total);
        });
    if (done.cut != null) {
      run.trait(Trait.OMITS_SMALL_TIMERS)
          .partial(
              file,
              done.lastLine,
              "gprof's "
                  + done.cut.title()
                  + " stops here, before its last function. Save gprof's whole output");
    }

    run.keep();
  }
}
