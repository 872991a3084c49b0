package io.proflake.analysis;

import static io.proflake.analysis.derived.Derivation.JOB_STATS;
import static io.proflake.analysis.derived.Derivation.SERIES;
import static io.proflake.analysis.derived.Derivation.TIMER_STATS;
import static io.proflake.analysis.derived.Derivation.allChanges;
import static io.proflake.analysis.derived.Derivation.kind;
import static org.apache.spark.sql.functions.col;

import io.proflake.analysis.derived.DerivedStore;
import io.proflake.analysis.derived.DerivedViews;
import io.proflake.analysis.derived.JobFigures;
import io.proflake.analysis.digest.Acceptance;
import io.proflake.analysis.digest.Announcements;
import io.proflake.analysis.digest.DeadSeries;
import io.proflake.analysis.digest.Digest;
import io.proflake.analysis.question.AnalysisResult;
import io.proflake.analysis.question.ExperimentTables;
import io.proflake.analysis.question.JobAnalyses;
import io.proflake.analysis.question.JobSelection;
import io.proflake.analysis.question.LakeAnalyses;
import io.proflake.analysis.question.LakeComparison;
import io.proflake.analysis.question.LakeHistories;
import io.proflake.analysis.question.ScalingAnalysis;
import io.proflake.analysis.question.ScalingQuestion;
import io.proflake.analysis.question.Spending;
import io.proflake.analysis.question.SweepAnalysis;
import io.proflake.error.UserException;
import io.proflake.experiment.ComparisonResult;
import io.proflake.experiment.ExperimentOptions;
import io.proflake.experiment.HistoryComparer;
import io.proflake.experiment.Selection;
import io.proflake.experiment.Side;
import io.proflake.history.DeadRuns.Streak;
import io.proflake.lake.Lake;
import io.proflake.lake.Snapshot;
import io.proflake.model.Table;
import io.proflake.sql.DataFrames;
import io.proflake.sql.QueryPlanning;
import io.proflake.sql.SqlTemplate;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * All analyses of a lake. Each call reads the lake's latest version, unless this instance is {@link
 * #pinned}. A job may be given by any unique part of its name.
 */
public final class Analyses {
  private static final String INCIDENT = "incident";

  private final Lake lake;

  /** Null for the lake's own. */
  private final @Nullable Double minChange;

  private final Selection selection;
  private final @Nullable Pin pin;

  /** One version of the lake, and its derived rows once they are known. */
  private static final class Pin {
    final Snapshot snapshot;
    @Nullable Dataset<Row> derived;
    final Map<Selection, JobSelection> selections = new ConcurrentHashMap<>();
    final Map<Selection, Announcements> lastDigests = new ConcurrentHashMap<>();

    Pin(Snapshot snapshot) {
      this.snapshot = snapshot;
    }
  }

  public Analyses(Lake lake) {
    this(lake, null, Selection.ALL, null);
  }

  private Analyses(Lake lake, @Nullable Double minChange, Selection selection, @Nullable Pin pin) {
    this.lake = lake;
    this.minChange = minChange;
    this.selection = selection;
    this.pin = pin;
  }

  /** The names of all tables and views. */
  public static List<String> names() {
    return Stream.concat(
            Arrays.stream(Table.values()).map(Table::sqlName), DerivedViews.NAMES.stream())
        .toList();
  }

  public Analyses withMinChange(double fraction) {
    if (!(fraction >= 0 && fraction < 1)) {
      throw UserException.usage(
          "The least change must be from 0 to under 1, such as 0.05 for 5%, not " + fraction + ".");
    }
    return new Analyses(lake, fraction, selection, pin == null ? null : new Pin(pin.snapshot));
  }

  /**
   * Analyses whose tables, digest and questions about many jobs cover only the jobs that also meet
   * these conditions. Changes are still found in whole histories. A query fails if no job matches.
   */
  public Analyses where(Selection more) {
    return new Analyses(lake, minChange, selection.and(more), pin);
  }

  /** These analyses without any selection of jobs. */
  public Analyses wholeLake() {
    return new Analyses(lake, minChange, Selection.ALL, pin);
  }

  /** Analyses that keep reading the lake's current version, even after later commits. */
  public Analyses pinned() {
    return pin != null ? this : new Analyses(lake, minChange, selection, new Pin(snapshot()));
  }

  public Lake lake() {
    return lake;
  }

  /** The path or URI of the folder that holds the lake, if it has one. */
  public Optional<String> lakeFolder() {
    return lake.address();
  }

  public SparkSession spark() {
    return lake.spark();
  }

  public Snapshot snapshot() {
    return pin != null ? pin.snapshot : DerivedStore.snapshotOf(lake);
  }

  /**
   * A cache key that changes whenever the lake's content or a setting that affects results does.
   */
  public String stamp() {
    String zone = spark().conf().get("spark.sql.session.timeZone");
    return String.join(
            " ", lake.location(), snapshot().tablesStamp(), zone, String.valueOf(minChange))
        + (selection.isAll() ? "" : " " + selection);
  }

  /** Makes the minimum change of these analyses, if they have one, that of the whole lake. */
  public Analyses settingMinChange() {
    if (minChange != null) {
      derivedStore(lake.snapshot()).setMinChange(minChange);
    }

    return new Analyses(lake, null, selection, null);
  }

  /** The table or view with this name, which must be one of {@link #names}. */
  public Dataset<Row> table(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    if (!names().contains(lower)) {
      throw new UserException(
          "There is no table '" + name + "'. The tables are " + String.join(", ", names()) + ".");
    }
    Analyses now = pinned();
    if (lower.equals("waste")) {
      return new Spending(now.snapshot(), selection).wasteTable(now.allDerived());
    }

    return DerivedViews.NAMES.contains(lower)
        ? DerivedViews.of(lower, now.derived())
        : now.selected(now.snapshot().table(Table.valueOf(lower.toUpperCase(Locale.ROOT))));
  }

  public AnalysisResult top(String job) {
    Snapshot snapshot = snapshot();
    return JobAnalyses.top(snapshot, derivedStore(snapshot), snapshot.job(job));
  }

  /** The {@code limit} heaviest nodes of the job's call tree, depth first. */
  public AnalysisResult paths(String job, int limit) {
    Snapshot snapshot = snapshot();
    return JobAnalyses.paths(snapshot, snapshot.job(job), limit);
  }

  public AnalysisResult imbalance(String job) {
    Snapshot snapshot = snapshot();
    return JobAnalyses.imbalance(snapshot, snapshot.job(job));
  }

  public AnalysisResult diff(String before, String after) {
    Snapshot snapshot = snapshot();
    List<Row> jobs = QueryPlanning.inParallel(List.of(before, after), snapshot::job);
    return JobAnalyses.diff(snapshot, derivedStore(snapshot), jobs.get(0), jobs.get(1));
  }

  public AnalysisResult scaling(ScalingQuestion question) {
    Analyses now = where(question.options().selection()).pinned();
    String text = question.text();
    if (text != null && !DataFrames.any(now.table("jobs"), col("job").contains(text))) {
      // Fail now, before spending time on the derived rows.
      throw new UserException(
          (now.selection.isAll() ? "No job's" : "No selected job's")
              + " name holds '"
              + text
              + "'. The jobs command lists the names.");
    }

    return new ScalingAnalysis(now.experimentTables(), question).answer();
  }

  /**
   * All scaling studies among the jobs, possibly none, each evaluated for both strong and weak
   * scaling.
   */
  public AnalysisResult studies() {
    ScalingQuestion all = new ScalingQuestion(null, null, null, ExperimentOptions.DEFAULT);
    return new ScalingAnalysis(experimentTables(), all).bothReadings();
  }

  /** The time for each combination of these keys' values, and a prediction if one is asked for. */
  public AnalysisResult sweep(
      List<String> keys, @Nullable Double predict, ExperimentOptions options) {
    SweepAnalysis.check(keys, predict);
    return SweepAnalysis.sweep(
        where(options.selection()).experimentTables(), keys, predict, options.measure());
  }

  /** Compares two sets of jobs. Each is given as KEY=VALUE, or as a part of its jobs' names. */
  public ComparisonResult compare(String before, String after, ExperimentOptions options) {
    Analyses chosen = where(options.selection());
    return new LakeComparison(chosen.experimentTables(), !chosen.selection.isAll())
        .compare(before, after, options);
  }

  /** Judges runs that are not stored against the latest runs of their series. */
  public ComparisonResult compareWithHistory(Side fresh, ExperimentOptions options) {
    Analyses now = where(options.selection()).pinned();
    return HistoryComparer.compare(
        fresh, new LakeHistories(now.experimentTables(), now.runs()), options);
  }

  /** Every lasting step, open regressions first. */
  public AnalysisResult changes() {
    return LakeAnalyses.changes(ofIncidents());
  }

  /** Every incident, the open ones first. */
  public AnalysisResult incidents() {
    return LakeAnalyses.incidents(ofIncidents());
  }

  /** The derived rows, where the key {@code incident} selects changes, and not jobs. */
  private Dataset<Row> ofIncidents() {
    Analyses ofJobs = new Analyses(lake, minChange, selection.without(INCIDENT), pin);
    return LakeAnalyses.ofIncidents(ofJobs.derived(), selection.only(INCIDENT));
  }

  public AnalysisResult hosts() {
    return LakeAnalyses.hosts(derived());
  }

  /** The core-hours of the jobs that ran at or after {@code from} and before {@code until}. */
  public AnalysisResult usage(
      @Nullable Instant from, @Nullable Instant until, List<String> groupBy) {
    Analyses now = pinned();
    return new Spending(now.snapshot(), selection).usage(now.derived(), from, until, groupBy);
  }

  /** The jobs that lost most core-hours, or their groups. */
  public AnalysisResult waste(List<String> groupBy) {
    Analyses now = pinned();
    return new Spending(now.snapshot(), selection).waste(now.allDerived(), groupBy);
  }

  /** What no digest has announced yet, and what is still open. */
  public Digest digest() {
    Analyses now = pinned();
    Pair<Digest, List<Streak>> both =
        QueryPlanning.both(
            () -> now.announcements().digest(kind(now.derived(), SERIES)), now::deadRuns);
    return both.getLeft().with(both.getRight());
  }

  private List<Streak> deadRuns() {
    return DeadSeries.of(
        snapshot(), kind(wholeLake().derived(), JOB_STATS), kind(derived(), JOB_STATS));
  }

  private Announcements announcements() {
    Announcements fresh = new Announcements(lake, allChanges(derived()));
    Objects.requireNonNull(pin).lastDigests.put(selection, fresh);
    return fresh;
  }

  /**
   * Records that the new changes of this pinned instance's last digest have been reported. Returns
   * the digest to report, which is a later one if another process has reported some meanwhile.
   */
  public Digest announced(Digest digest) {
    Digest latest = digest;
    int lost = 0;
    while (latest.hasNews()
        && !Objects.requireNonNull(Objects.requireNonNull(pin).lastDigests.get(selection))
            .record()) {
      lost = Lake.lostRace(lake.location(), lost);
      latest = digest();
    }

    return latest;
  }

  /** Marks an incident, or the slowdown that began with a job, as known. Returns its full name. */
  public String accept(String jobOrIncident, @Nullable String reason) {
    Analyses now = pinned().wholeLake();
    Acceptance accepted =
        Acceptance.of(jobOrIncident, now.snapshot(), allChanges(now.derived()), now::deadRuns);
    lake.accept(accepted.subjects(), reason);
    return accepted.name();
  }

  /** Accepts the selected regressions whose incidents began before a time. Returns their number. */
  public long acceptBefore(Instant time, @Nullable String reason) {
    Map<String, Set<String>> subjects = Acceptance.before(time, allChanges(ofIncidents()));
    if (!subjects.isEmpty()) {
      lake.accept(subjects, reason);
    }

    return subjects.values().stream().mapToLong(Set::size).sum();
  }

  /** Every job with its history, its position there, and its figures. */
  public Dataset<Row> runs() {
    return SqlTemplate.named("runs")
        .withNamedColumns("job_stats", kind(derived(), JOB_STATS))
        .run();
  }

  public ReportTables reportTables() {
    Analyses now = pinned();
    return new ReportTables(now.snapshot(), now.derived(), selection);
  }

  /** {@link #paths} for all these jobs, given in full, with each row's job and position. */
  public Dataset<Row> callTrees(List<String> jobs, int limit) {
    Analyses now = pinned();
    Column wanted = col("job").isin(jobs.toArray());
    Dataset<Row> derived = now.derived().filter(wanted);
    return JobFigures.paths(
        now.snapshot().table(Table.CALLPATHS).filter(wanted),
        kind(derived, JOB_STATS).select("job", "ranks", "traits", "seen"),
        kind(derived, TIMER_STATS),
        limit);
  }

  private ExperimentTables experimentTables() {
    Analyses now = pinned();
    return new ExperimentTables(
        now.snapshot(), now.selected(now.snapshot().jobsWithTraits()), now::allDerived);
  }

  private DerivedStore derivedStore(Snapshot snapshot) {
    return new DerivedStore(lake, snapshot);
  }

  private Dataset<Row> derived() {
    Analyses now = pinned();
    return selection.isAll() ? now.allDerived() : now.jobSelection().derived(now.allDerived());
  }

  private Dataset<Row> selected(Dataset<Row> table) {
    return selection.isAll() ? table : jobSelection().rowsOf(table);
  }

  private JobSelection jobSelection() {
    Pin now = Objects.requireNonNull(pinned().pin);
    return now.selections.computeIfAbsent(
        selection, unused -> new JobSelection(now.snapshot.table(Table.JOBS), selection));
  }

  private Dataset<Row> allDerived() {
    Pin now = Objects.requireNonNull(pinned().pin);
    synchronized (now) {
      if (now.derived == null) {
        now.derived = derivedStore(now.snapshot).rows(minChange);
      }

      return now.derived;
    }
  }
}
