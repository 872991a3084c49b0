package io.proflake.analysis.derived;

import io.proflake.history.Cause;
import io.proflake.history.Change;
import io.proflake.history.ChangeFinder;
import io.proflake.history.Findings;
import io.proflake.history.Histories;
import io.proflake.history.Rhythm;
import io.proflake.history.RunProfile;
import io.proflake.history.Shift;
import io.proflake.history.Story;
import io.proflake.history.Timeline;
import io.proflake.incident.Onset;
import io.proflake.sql.SqlTemplate;
import io.proflake.stats.ChangePoints;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;

/** Runs the detector on the executors, one history at a time, and gives its {@link FindingRow}s. */
final class ChangeRows {
  private static final List<String> COLUMNS =
      List.of("machine", "nodes", "app", "format", "ranks", "threads");

  private final Row job;
  private final Map<String, String> columns = new HashMap<>();
  private final @Nullable String badMinChange;
  private final double minChange;
  private final List<RunProfile> runs;
  private final Rhythm rhythm;
  private final Findings findings;

  /** {@code job} is the row of any one of the history's jobs. */
  private ChangeRows(Row job, Iterator<Row> all, double lakeMinChange) {
    Histories histories = new Histories(IteratorUtils.transformedIterator(all, this::run));
    this.job = job;
    this.minChange = histories.minChange(lakeMinChange);
    this.badMinChange = histories.unreadableMinChange();
    this.runs = histories.runs();
    this.rhythm = Rhythm.of(runs);
    this.findings = new Findings(histories, minChange);
  }

  /**
   * Detects the changes of the histories in these rows of job_stats. {@link AcrossSeries} fills in
   * the remaining columns.
   */
  static Dataset<Row> in(Dataset<Row> jobStats, double minChange) {
    MapPartitionsFunction<Row, Row> detect =
        runs ->
            RowGroups.flatMap(
                runs, "history", (first, all) -> new ChangeRows(first, all, minChange).rows());
    return SqlTemplate.named("histories")
        .withNamedColumns("job_stats", jobStats)
        .run()
        .mapPartitions(detect, Encoders.row(FindingRow.SCHEMA));
  }

  private RunProfile run(Row row) {
    for (String column : COLUMNS) {
      Object value = row.getAs(column);
      if (value != null) {
        columns.put(column, value.toString());
      }
    }

    return RunProfiles.of(row);
  }

  private List<Row> rows() {
    return Stream.concat(Stream.of(series()), findings.changes().stream().map(this::change))
        .map(
            row ->
                row.set("history", job.getAs("history")).set("series", job.getAs("series")).row())
        .toList();
  }

  private FindingRow series() {
    RunProfile last = runs.get(runs.size() - 1);
    List<RunProfile> dated = runs.stream().filter(RunProfile::dated).toList();
    Optional<ChangeFinder> time = findings.ofTime();
    return new FindingRow()
        .set("kind", Derivation.SERIES)
        .set("job", last.job())
        .set("run_at", last.runMicros())
        .set("now", time.map(ChangeFinder::now).orElse(null))
        .set("runs", runs.size())
        .set("noise", time.filter(unused -> runs.size() > 1).map(ChangeFinder::noise).orElse(null))
        .set("found_status", findings.status())
        .set("dated", !dated.isEmpty())
        .set("regular_until", rhythm.lastRegularRun(dated.isEmpty() ? runs : dated))
        .set("last_ingest", last.ingestMicros())
        .set("usual_gap", rhythm.usualGap())
        .set("long_gap", rhythm.longGap())
        .set("bad_min_change", badMinChange)
        .setTimeline(
            runs.size() < ChangePoints.SHORTEST ? Timeline.NONE : findings.timeline().with(columns))
        .set("usual_steps", findings.usualSteps())
        .set(
            "slow_hosts",
            time.map(ChangeFinder::slowHosts).orElse(List.of()).toArray(String[]::new));
  }

  private FindingRow change(Change change) {
    Cause timer = change.timer();
    String total = job.getAs("total_name");
    String metric = change.measured().metric();
    String subject = total == null || timer != null || metric != null ? "" : total + " ";
    List<String> circumstances = findings.circumstances(change);
    List<RunProfile> own = change.history().runs();
    long unmeasured = runs.get(runs.size() - 1).runMicros() - own.get(own.size() - 1).runMicros();
    double impact = change.state() == Change.State.OPEN ? change.impactNow() : change.impact();
    return new FindingRow()
        .set("kind", metric == null ? Derivation.CHANGES : Derivation.METRIC_CHANGES)
        .set("metric", metric)
        .set("unit", change.measured().unit())
        .set("worse", change.isWorse())
        .set("abandoned", metric != null && rhythm.hasStopped(unmeasured))
        .set("earliest_job", own.get(change.span().earliest()).job())
        .set("latest_job", own.get(change.span().latest()).job())
        .set("job", change.first().job())
        .set("previous_job", change.previous().job())
        .set("run_at", change.first().runMicros())
        .set("timer", timer == null ? null : timer.track().name())
        .set("before", change.before())
        .set("after", change.after())
        .set("now", change.now())
        .set("delta", change.delta())
        .set("ratio", change.before() > 0 ? change.after() / change.before() : null)
        .set("p_value", change.pValue())
        .set("shape", change.shift().isDrift() ? "drift" : "step")
        .set("reason", StringUtils.trimToNull(change.acceptance()))
        .set("story", subject + Story.of(change, circumstances))
        .set("size", subject + Story.size(change))
        .setEntries("changed_params", change.params())
        .setEntries("commits", change.commits())
        .set(
            "causes",
            (timer == null ? change.causes() : List.of(timer))
                .stream().map(ChangeRows::cause).toArray(Row[]::new))
        .set("level_bounds", levelBounds(change.shift()))
        .set("found_state", change.state().sqlName())
        .set("impact", change.impact())
        // Cap the severity at this change's own size, since a later slowdown of the series has its
        // own row.
        .set("severity", Math.log1p(Math.min(Math.abs(impact), Math.abs(change.impact()))))
        .set("brief_params", circumstances.toArray(String[]::new))
        .set("nearby", change.nearby().toArray(String[]::new))
        .set("recent", change.isRecent())
        .set(
            "newsworthy",
            change.isNewsworthy() && matters(change) && (timer == null || change.delta() > 0))
        .set("headline", matters(change))
        .setOnset(Onset.of(job.getAs("history"), change));
  }

  private boolean matters(Change change) {
    return change.mattersToRun(minChange);
  }

  private static Row cause(Cause cause) {
    return RowFactory.create(
        cause.track().name(),
        cause.delta(),
        cause.kind(),
        cause.callsRatio(),
        cause.before(),
        cause.after(),
        cause.remainder());
  }

  private static Integer[] levelBounds(Shift shift) {
    return Stream.of(shift.from(), shift.beforeEnd(), shift.afterStart(), shift.to())
        .map(run -> run - shift.at())
        .toArray(Integer[]::new);
  }
}
