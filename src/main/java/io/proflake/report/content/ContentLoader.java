package io.proflake.report.content;

import static org.apache.spark.sql.functions.col;

import io.proflake.analysis.Analyses;
import io.proflake.analysis.ReportTables;
import io.proflake.analysis.question.AnalysisResult;
import io.proflake.report.content.JobPageRows.Timer;
import io.proflake.report.content.OverviewRows.History;
import io.proflake.report.content.OverviewRows.Run;
import io.proflake.report.content.OverviewRows.Step;
import io.proflake.report.content.ReportContent.Details;
import io.proflake.report.content.ReportContent.Overview;
import io.proflake.report.content.ReportContent.Ranks;
import io.proflake.report.content.ReportContent.Scaling;
import io.proflake.sql.QueryPlanning;
import io.proflake.sql.SqlTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/**
 * Fetches a report's content in at most five rounds of queries, however many jobs there are. Each
 * round narrows the next to lists of jobs, which lets Delta skip the other jobs' files.
 */
public final class ContentLoader {
  private final Analyses analyses;
  private final ReportTables tables;

  private ContentLoader(Analyses analyses) {
    this.analyses = analyses;
    this.tables = analyses.reportTables();
  }

  public static ReportContent load(Analyses analyses) {
    return new ContentLoader(analyses.pinned()).content();
  }

  private ReportContent content() {
    Dataset<Row> runs =
        SqlTemplate.in("report/sql", "runs").with("all_runs", analyses.runs()).run();
    Overview overview = overview(runs);
    if (overview.total().jobs() == 0) {
      return ReportContent.withoutJobs(overview);
    }

    Pair<Pages, Scaling> both =
        QueryPlanning.both(() -> pages(runs, overview), () -> studies(runs, overview));
    Pages pages = both.getLeft();
    return new ReportContent(
        overview,
        pages.histories(),
        pages.jobs(),
        pages.details(),
        pages.ranks(),
        both.getRight(),
        tables.selection());
  }

  /** What the pages of the series and of the jobs show. */
  private record Pages(List<History> histories, List<Run> jobs, Details details, Ranks ranks) {}

  private Pages pages(Dataset<Row> runs, Overview overview) {
    List<History> histories = histories(runs, overview);
    List<Run> jobs = PageSelection.pages(overview, histories);
    Details details = details(jobs, histories);
    return new Pages(histories, jobs, details, ranks(jobs, details.timers()));
  }

  private Scaling studies(Dataset<Row> runs, Overview overview) {
    return overview.total().severalScales() ? scaling(analyses.studies(), runs) : Scaling.NONE;
  }

  private static Scaling scaling(AnalysisResult studies, Dataset<Row> runs) {
    if (studies.rows().isEmpty()) {
      return Scaling.NONE;
    }

    ReportQueries round = new ReportQueries();
    round
        .add("studies")
        .with("scaling", studies.rows())
        .with("study_notes", studies.table("notes"));
    round.add("members").with("members", studies.table("members")).with("runs", runs);
    return round.run(Scaling.class);
  }

  private Overview overview(Dataset<Row> runs) {
    ReportQueries round = new ReportQueries();
    round.add("totals").with("runs", runs);
    round.add("steps").with("findings", tables.findings());
    round.add("problems").with("problems", analyses.table("problems"));
    round.add("partial").with("runs", runs);
    round
        .add("hosts")
        .with("slow_hosts", analyses.table("slow_hosts"))
        .with("host_stats", tables.hostStats());
    round.add("apps").with("runs", runs);
    round.add("usage").with("usage", analyses.table("usage"));
    round.add("waste").with("waste", analyses.table("waste"));
    round.add("ranking").with("studies", analyses.table("studies"));
    return round.run(Overview.class);
  }

  private List<History> histories(Dataset<Row> runs, Overview overview) {
    Object[] regressed =
        overview.steps().stream()
            .filter(Step::needsAttention)
            .map(Step::history)
            .distinct()
            .toArray();
    Object[] firstJobs = overview.steps().stream().map(Step::job).distinct().toArray();
    ReportQueries round = new ReportQueries();
    round
        .add("histories")
        .with(
            "runs",
            runs.withColumn("regressed", col("history").isin(regressed))
                .withColumn("begins_change", col("job").isin(firstJobs)))
        .with("verdicts", tables.verdicts());
    return round.run(ReportContent.Trends.class).histories();
  }

  private Details details(List<Run> pages, List<History> histories) {
    List<Row> charted = new ArrayList<>();
    for (History history : histories) {
      List<Run> runs = history.runs();
      for (int run = 0; runs.size() > 1 && run < runs.size(); run++) {
        charted.add(RowFactory.create(runs.get(run).job(), history.history(), run));
      }
    }

    Dataset<Row> chartedRuns = local("job string, history string, run int", charted);
    Dataset<Row> timerTimes = tables.timerTimes();
    ReportQueries round = new ReportQueries();
    round
        .add("values")
        .with("timer_tracks", tables.timerTracks(chartedRuns))
        .value("max_history_timers", PageSelection.timersEach(charted.size()));
    round
        .add("metrics")
        .with("charted", chartedRuns)
        .with("metrics", tables.judgedMetrics())
        .value("max_history_timers", PageSelection.timersEach(charted.size()));
    round
        .add("settings")
        .with("charted", chartedRuns)
        .with("jobs", analyses.table("jobs"))
        .with("all_runs", analyses.runs());
    round.add("frames").with("call_trees", analyses.callTrees(jobs(pages), ReportLimits.PATHS));
    round.add("timers").with("timer_times", only(pages, timerTimes));
    round.add("facts").with("jobs", only(pages, analyses.table("jobs")));

    Dataset<Row> messages = only(pages, analyses.table("messages"));
    List<Row> widths =
        pages.stream()
            .map(run -> RowFactory.create(run.job(), run.binWidth(ReportLimits.PEER_BINS)))
            .toList();
    round.add("sizes").with("messages", messages);
    round
        .add("peers")
        .with("messages", messages)
        .with("widths", local("job string, width int", widths));
    for (String table : List.of("counters", "memory", "events")) {
      round.add(table).with(table, only(pages, analyses.table(table)));
    }

    return round.run(Details.class);
  }

  private Ranks ranks(List<Run> pages, List<Timer> timers) {
    if (timers.stream().noneMatch(Timer::timedByRank)) {
      return Ranks.NONE;
    }

    Map<String, List<Timer>> byJob = timers.stream().collect(Collectors.groupingBy(Timer::job));
    List<Row> widths = new ArrayList<>();
    List<Row> lines = new ArrayList<>();
    for (Run run : pages) {
      List<Timer> top = byJob.getOrDefault(run.job(), List.of());
      int width = run.binWidth(ReportLimits.BINS);
      Integer[] culprits =
          top.stream()
              .map(Timer::culpritRank)
              .filter(Objects::nonNull)
              .distinct()
              .toArray(Integer[]::new);
      widths.add(RowFactory.create(run.job(), width, culprits));
      IntStream.range(0, top.size())
          .filter(line -> top.get(line).fitsHeatMap())
          .limit(ReportLimits.HEAT_TIMERS)
          .forEach(
              line ->
                  lines.add(
                      RowFactory.create(
                          run.job(),
                          top.get(line).timer(),
                          line,
                          top.get(line).inclusive(),
                          width)));
    }

    Dataset<Row> measured = only(pages, analyses.table("timers"));
    ReportQueries round = new ReportQueries();
    round
        .add("bins")
        .with("timers", measured)
        .with("hosts", only(pages, analyses.table("hosts")))
        .with("widths", local("job string, width int, culprits array<int>", widths));
    // Samples are in the call paths, which are read only if a page has some.
    round
        .add("heat")
        .with(
            "rank_times",
            timers.stream().anyMatch(Timer::sampled) ? tables.rankTimes(jobs(pages)) : measured)
        .with(
            "heat_timers",
            local("job string, timer string, line int, inclusive boolean, width int", lines));
    return round.run(Ranks.class);
  }

  private Dataset<Row> local(String ddl, List<Row> rows) {
    return analyses.spark().createDataFrame(rows, StructType.fromDDL(ddl));
  }

  private static List<String> jobs(List<Run> runs) {
    return runs.stream().map(Run::job).toList();
  }

  private static Dataset<Row> only(List<Run> runs, Dataset<Row> rows) {
    return rows.where(col("job").isin(jobs(runs).toArray()));
  }
}
