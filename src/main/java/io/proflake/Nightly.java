package io.proflake;

import io.proflake.analysis.digest.Digest;
import io.proflake.analysis.digest.Finding;
import io.proflake.analysis.digest.Incident;
import io.proflake.history.DeadRuns.Streak;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** What a nightly run did and found. */
public final class Nightly {
  private static final String FINDING =
      "news string, series string, job string, timer string, ratio double, story string, "
          + "incident string, shape string, now double, "
          + "causes array<struct<timer string, delta double, kind string>>, commits map<string,string>, "
          + "metric string, unit string";

  private static final String INCIDENT =
      "news string, incident string, since string, recent boolean, severity double, changes bigint, untold bigint, "
          + "worst array<struct<series string, job string, size string, story string>>, "
          + "timers array<struct<timer string, changes bigint>>, params array<string>, commits map<string,string>, "
          + "series bigint, metrics array<string>, shared map<string,string>, scope string";

  private static final String DEAD =
      "incident string, series string, runs int, first string, latest string, last_finished string";

  private static final int WORST = 3;

  private final SparkSession spark;
  private final Ingested ingested;
  private final Digest digest;
  private final @Nullable String report;

  Nightly(SparkSession spark, Ingested ingested, Digest digest, @Nullable String report) {
    this.spark = spark;
    this.ingested = ingested;
    this.digest = digest;
    this.report = report;
  }

  public Ingested ingested() {
    return ingested;
  }

  /**
   * The number of open regressions in the whole lake, of time and of metrics, new ones included.
   */
  public long open() {
    return digest.open();
  }

  /**
   * The worst findings of each kind: news, series, job, timer, ratio, story, incident, shape, now,
   * causes, commits, metric (null for the time), unit. {@code news} is {@code new} (a recent
   * regression that no earlier nightly run announced), {@code unconfirmed} (the latest runs, far
   * slower than their history), {@code open} or {@code faster}.
   */
  public Dataset<Row> findings() {
    return spark.createDataFrame(
        digest.findings().stream().map(Nightly::row).toList(), StructType.fromDDL(FINDING));
  }

  /**
   * The worst incidents of each kind, the recent ones first: news, incident, since, recent,
   * severity, changes (their number), untold (those that are new tonight), worst, timers, params,
   * commits, series (their number), metrics, shared, scope (that in words).
   */
  public Dataset<Row> incidents() {
    return spark.createDataFrame(
        digest.incidents().stream().map(Nightly::row).toList(), StructType.fromDDL(INCIDENT));
  }

  /**
   * The series whose latest runs, two or more, died before their report, unless that was accepted:
   * incident (the name to accept), series, runs (their number), first, latest, last_finished.
   */
  public Dataset<Row> dead() {
    return spark.createDataFrame(
        digest.dead().stream().map(Nightly::row).toList(), StructType.fromDDL(DEAD));
  }

  /**
   * The numbers behind the verdict. Of changes: new, unconfirmed, open (known before), faster,
   * accepted, stale, and only_in_timers, which are open but did not slow their runs. Of incidents:
   * the first four with {@code _incidents}; grown_incidents, the open ones with new changes; and
   * backlog, the open ones that are too old to be new and were never reported. Of series: judged,
   * too_short, stopped, overdue, dead.
   */
  public Map<String, Long> counts() {
    Map<String, Long> counts = new LinkedHashMap<>();
    for (String section : Digest.SECTIONS) {
      counts.put(section, digest.count(section));
      counts.put(section + "_incidents", digest.incidentCounts().getOrDefault(section, 0L));
    }

    counts.put("grown_incidents", digest.grownIncidents());
    counts.put("backlog", digest.backlog().incidents());
    counts.put("only_in_timers", digest.onlyInTimers());
    counts.put("accepted", digest.count("accepted"));
    counts.put("stale", digest.count("stale"));
    counts.put("judged", digest.coverage().judged());
    counts.put("too_short", digest.coverage().tooShort());
    counts.put("stopped", digest.coverage().stopped());
    counts.put("overdue", digest.coverage().overdue());
    counts.put("dead", (long) digest.dead().size());
    return counts;
  }

  /** Sentences: how many series were judged, which have not run as usual, and any slow hosts. */
  public List<String> notes() {
    return Stream.concat(
            Stream.of(digest.coverage().sentence()), digest.coverage().notes().stream())
        .toList();
  }

  /** The day before which the backlog of {@link #counts} began; null if there is none. */
  public @Nullable String backlogBefore() {
    return Objects.toString(digest.backlog().before(), null);
  }

  /** The number of findings that were left out as too many. */
  public long omitted() {
    return digest.omitted();
  }

  /** The report's front page, or null if none was written. */
  public @Nullable String report() {
    return report;
  }

  private static Row row(Finding finding) {
    return RowFactory.create(
        finding.news(),
        finding.series(),
        finding.job(),
        finding.timer(),
        finding.ratio(),
        finding.story(),
        finding.incident(),
        finding.shape(),
        finding.now(),
        finding.causes().stream()
            .map(cause -> RowFactory.create(cause.timer(), cause.delta(), cause.kind()))
            .toList(),
        finding.commits(),
        finding.metric(),
        finding.unit());
  }

  private static Row row(Streak streak) {
    List<String> runs = streak.runs();
    return RowFactory.create(
        streak.name(),
        streak.series(),
        runs.size(),
        runs.get(0),
        runs.get(runs.size() - 1),
        streak.lastFinished());
  }

  private static Row row(Incident incident) {
    return RowFactory.create(
        incident.news(),
        incident.name(),
        incident.since().toString(),
        incident.recent(),
        incident.severity(),
        incident.changes(),
        incident.untold(),
        incident.members().stream()
            .limit(WORST)
            .map(
                finding ->
                    RowFactory.create(
                        finding.series(), finding.job(), finding.size(), finding.story()))
            .toList(),
        incident.timers().entrySet().stream()
            .map(timer -> RowFactory.create(timer.getKey(), timer.getValue()))
            .toList(),
        incident.params(),
        incident.commits(),
        incident.histories(),
        List.copyOf(incident.metrics().keySet()),
        incident.shared(),
        incident.scope());
  }
}
