package io.proflake.report;

import io.proflake.report.Rows.Bin;
import io.proflake.report.Rows.Cause;
import io.proflake.report.Rows.Counter;
import io.proflake.report.Rows.Event;
import io.proflake.report.Rows.Facts;
import io.proflake.report.Rows.Frame;
import io.proflake.report.Rows.Heat;
import io.proflake.report.Rows.History;
import io.proflake.report.Rows.Host;
import io.proflake.report.Rows.Layer;
import io.proflake.report.Rows.Memory;
import io.proflake.report.Rows.Peer;
import io.proflake.report.Rows.Problem;
import io.proflake.report.Rows.Run;
import io.proflake.report.Rows.Size;
import io.proflake.report.Rows.Step;
import io.proflake.report.Rows.Study;
import io.proflake.report.Rows.Timer;
import io.proflake.report.Rows.Totals;
import io.proflake.report.Rows.Usage;
import java.util.List;

/**
 * All that a report shows, with no tie to Spark. Each nested record is one round of queries, and
 * each of its components holds the rows of the file of that name in {@code sql/}.
 *
 * @param pages the jobs that have a page
 */
record Content(
    Overview overview,
    Trends trends,
    List<Run> pages,
    Details details,
    Ranks ranks,
    Scaling scaling,
    List<String> scalingNotes) {

  static Content withoutJobs(Overview overview) {
    Details details =
        new Details(
            List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), List.of(),
            List.of());
    return new Content(
        overview,
        new Trends(List.of(), List.of()),
        List.of(),
        details,
        new Ranks(List.of(), List.of()),
        new Scaling(List.of()),
        List.of());
  }

  record Overview(
      List<Totals> totals,
      List<Step> steps,
      List<Problem> problems,
      List<Run> partial,
      List<Host> hosts,
      List<Usage> apps,
      List<Usage> usage) {
    Totals total() {
      return totals.get(0);
    }
  }

  record Trends(List<History> histories, List<Cause> causes) {}

  record Details(
      List<Layer> layers,
      List<Facts> facts,
      List<Timer> timers,
      List<Frame> frames,
      List<Size> sizes,
      List<Peer> peers,
      List<Counter> counters,
      List<Memory> memory,
      List<Event> events) {}

  record Ranks(List<Bin> bins, List<Heat> heat) {}

  record Scaling(List<Study> studies) {}
}
