package io.proflake.cli.print;

import io.proflake.Nightly;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * Prints a nightly run's digest: the verdict, the worst incidents, and then the ingest's summary.
 */
public final class DigestPrinter {
  /** Notes, problems and dead runs come on top of these. */
  private static final int MOST_LINES = 30;

  /** The verdict, and the lines at the end. */
  private static final int FRAME_LINES = 5;

  /** What an incident takes more when it is printed whole. In brief, like a heading, it takes 2. */
  private static final int LINES_OF_WHOLE = 4;

  private static final int MOST_NEW = 4;
  private static final int MOST_LISTED = 3;
  private static final int MOST_MINOR = 2;
  private static final int MOST_WHOLE = 2;
  private static final int JOBS_NAMED = 5;

  private final Nightly nightly;
  private final IngestPrinter summary;
  private final Map<String, Long> counts;
  private final List<Map<String, @Nullable Object>> incidents;
  private final List<Map<String, @Nullable Object>> dead;

  public DigestPrinter(Nightly nightly) {
    this.nightly = nightly;
    this.summary = new IngestPrinter(nightly.ingested());
    this.counts = nightly.counts();
    this.incidents = rows(nightly.incidents());
    this.dead = rows(nightly.dead());
  }

  public Map<String, @Nullable Object> row() {
    Map<String, @Nullable Object> row = summary.row();
    row.put("open", nightly.open());
    row.put("findings", rows(nightly.findings()));
    row.put("report", nightly.report());
    row.put("incidents", incidents);
    row.put("counts", counts);
    row.put("notes", nightly.notes());
    row.put("dead", dead);
    return row;
  }

  public void print(Console console) throws IOException {
    console.paragraph("", verdict());
    if (count("backlog") > 0) {
      console.paragraph(
          "",
          "Never reported, but too old to be new: "
              + TerminalText.count(count("backlog"), "incident")
              + ". To take the backlog as known: proflake accept --before "
              + nightly.backlogBefore());
    }

    printDead(console);
    List<IncidentPrinter> fresh = those("new", MOST_NEW);
    List<IncidentPrinter> open = stillOpen(Math.min(MOST_LISTED, MOST_NEW + 1 - fresh.size()));
    List<IncidentPrinter> unconfirmed = those("unconfirmed", MOST_MINOR);
    List<IncidentPrinter> faster =
        those("faster", Math.min(MOST_MINOR, MOST_MINOR + 1 - unconfirmed.size()));
    long headings =
        Stream.of(fresh, open, unconfirmed, faster).filter(some -> !some.isEmpty()).count();
    long brief = 2 * (headings + fresh.size() + open.size()) + unconfirmed.size() + faster.size();
    long whole = Math.min(MOST_WHOLE, (MOST_LINES - FRAME_LINES - brief) / LINES_OF_WHOLE);
    // The worst recent incident comes first, even if an earlier digest has reported it.
    boolean openLeads =
        !open.isEmpty()
            && open.get(0).isRecent()
            && fresh.stream().allMatch(incident -> incident.severity() < open.get(0).severity());
    if (openLeads) {
      printOpen(open, true, console);
    }

    heading("New regressions", "new", fresh, console);
    for (int i = 0; i < fresh.size(); i++) {
      if (i < (openLeads ? whole - 1 : whole)) {
        fresh.get(i).printWhole(console);
      } else {
        fresh.get(i).printBrief(console);
      }
    }

    if (!openLeads) {
      printOpen(open, false, console);
    }

    printLines(
        "Unconfirmed: the latest runs are far slower, but too few to tell",
        "unconfirmed",
        unconfirmed,
        console);
    printLines("Faster", "faster", faster, console);
    printIngest(console);
  }

  private void printDead(Console console) throws IOException {
    if (dead.isEmpty()) {
      return;
    }

    console.heading(
        "Dead runs"
            + (dead.size() > MOST_LISTED
                ? " (" + MOST_LISTED + " of " + dead.size() + " series; --output json has all)"
                : ""));
    for (Map<String, @Nullable Object> series : dead.stream().limit(MOST_LISTED).toList()) {
      console.paragraph(
          "  ",
          series.get("incident")
              + ": "
              + DisplayPaths.series(series.get("series"))
              + ": its last "
              + series.get("runs")
              + " runs died before their report, or gave no time");
      console.paragraph("    latest: ", DisplayPaths.series(series.get("latest")));
      console.paragraph("    last finished: ", String.valueOf(series.get("last_finished")));
    }

    console.paragraph("  ", "If this is known: proflake accept " + dead.get(0).get("incident"));
  }

  private void printOpen(List<IncidentPrinter> open, boolean leads, Console console)
      throws IOException {
    heading("Still open", "open", open, console);
    for (int i = 0; i < open.size(); i++) {
      if (leads && i == 0) {
        open.get(i).printWhole(console);
      } else {
        open.get(i).printBrief(console);
      }
    }
  }

  private void printLines(String title, String news, List<IncidentPrinter> listed, Console console)
      throws IOException {
    heading(title, news, listed, console);
    for (IncidentPrinter incident : listed) {
      incident.printLine(console);
    }
  }

  private void printIngest(Console console) throws IOException {
    List<String> problems = summary.problems();
    if (!problems.isEmpty()) {
      console.heading("New problems");
      for (String problem : problems) {
        console.paragraph("  ", problem);
      }
    }

    console.line("");
    for (String note : nightly.notes()) {
      console.paragraph("", DisplayPaths.series(note));
    }

    summary.print(console);
    List<String> jobs = nightly.ingested().jobs();
    for (String job : jobs.size() <= JOBS_NAMED ? jobs : List.<String>of()) {
      console.line("  " + job);
    }

    String report = nightly.report();
    if (report != null) {
      console.line("Report: " + DisplayPaths.path(report));
    }
  }

  private void heading(String title, String news, List<IncidentPrinter> listed, Console console)
      throws IOException {
    long all = count(news + "_incidents");
    if (!listed.isEmpty()) {
      console.heading(
          all == listed.size()
              ? title
              : title
                  + " ("
                  + listed.size()
                  + " of "
                  + all
                  + " incidents; see 'proflake incidents')");
    }
  }

  private String verdict() {
    StringJoiner verdict = new StringJoiner(" ");
    if (!dead.isEmpty()) {
      verdict.add("The latest runs of " + dead.size() + " series died.");
    }

    long incidents = count("new_incidents") + count("open_incidents");
    long inTimers = count("only_in_timers");
    long open = nightly.open();
    if (open > 0) {
      long fresh = count("new_incidents");
      verdict.add(
          TerminalText.count(incidents, "incident")
              + " with "
              + TerminalText.count(open, "open regression")
              + (fresh == 0
                  ? ", none new."
                  : fresh == incidents
                      ? ", new tonight."
                      : ". New tonight: " + TerminalText.count(fresh, "incident") + "."));
      if (count("grown_incidents") > 0) {
        verdict.add(
            TerminalText.count(count("grown_incidents"), "known incident") + " grew tonight.");
      }

      if (inTimers == open) {
        verdict.add("No whole run is slower: the time rose only in single timers.");
      } else if (inTimers > 0) {
        verdict.add(
            "Of the regressions, "
                + inTimers
                + " "
                + (inTimers == 1 ? "is" : "are")
                + " only in single timers.");
      }
    } else {
      verdict.add(
          count("judged") == 0
              ? "No series has enough runs to be judged yet."
              : dead.isEmpty() ? "No open regression." : "The finished runs show no regression.");
    }

    if (count("unconfirmed") > 0) {
      verdict.add(TerminalText.count(count("unconfirmed"), "slowdown") + " not yet confirmed.");
    }

    if (count("overdue") > 0) {
      verdict.add(count("overdue") + " series did not run.");
    }

    if (count("stale") > 0) {
      verdict.add("Not counted: " + count("stale") + " in series that have stopped.");
    }

    return verdict.toString();
  }

  private long count(String what) {
    return counts.getOrDefault(what, 0L);
  }

  /** The worst, and then first those that grew tonight, since no later digest will say so. */
  private List<IncidentPrinter> stillOpen(int most) {
    List<IncidentPrinter> open = those("open", incidents.size());
    return Stream.concat(
            open.stream().limit(1),
            open.stream().skip(1).sorted(Comparator.comparing(incident -> !incident.hasNews())))
        .limit(most)
        .toList();
  }

  private List<IncidentPrinter> those(String news, int most) {
    return incidents.stream()
        .map(IncidentPrinter::new)
        .filter(incident -> incident.is(news))
        .limit(most)
        .toList();
  }

  private static List<Map<String, @Nullable Object>> rows(Dataset<Row> frame) {
    List<Map<String, @Nullable Object>> rows = new ArrayList<>();
    Sheet sheet = DataFrameSheets.sheet(frame);
    while (sheet.rows().hasNext()) {
      rows.add(sheet.next());
    }

    return rows;
  }
}
