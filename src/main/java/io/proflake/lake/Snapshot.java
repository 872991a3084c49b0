package io.proflake.lake;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;

import io.proflake.error.UserException;
import io.proflake.format.DumpFile;
import io.proflake.grouping.Series;
import io.proflake.lake.delta.DeltaStore;
import io.proflake.lake.records.JobRows;
import io.proflake.lake.records.LakeIndex;
import io.proflake.lake.records.RecordsLayout;
import io.proflake.model.Table;
import io.proflake.scan.options.FormatRegistry;
import io.proflake.sql.DataFrames;
import io.proflake.sql.SqlText;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** The lake at one version. If there is no lake yet, every table is empty. */
public final class Snapshot {
  private static final int CANDIDATES = 10;

  /**
   * In the note of a commit that leaves all public tables as they were. The version that it follows
   * comes next, and then the tables' stamp.
   */
  private static final String SAME_TABLES = ", tables as of ";

  /** Starts the note of a commit after which all stored jobs are grouped by today's rule. */
  private static final String GROUPED = "grouping " + Series.RULE + ": ";

  private final SparkSession spark;
  private final DeltaStore store;
  private final DeltaStore.@Nullable Version version;
  private @Nullable Dataset<Row> records;
  private @Nullable Set<String> storedKinds;

  Snapshot(SparkSession spark, DeltaStore store) {
    this(spark, store, store.latest().orElse(null));
  }

  private Snapshot(SparkSession spark, DeltaStore store, DeltaStore.@Nullable Version version) {
    this.spark = spark;
    this.store = store;
    this.version = version;
  }

  /** What a reader would see after {@link #replaceWhere}. Nothing is written. */
  Snapshot asIfReplaced(String predicate, Dataset<Row> rows) {
    Snapshot changed = new Snapshot(spark, store, version);
    changed.records =
        DataFrames.keptOnUse(rows)
            .unionByName(
                store.read(version()).where("not coalesce(" + predicate + ", false)"), true);
    return changed;
  }

  /** The version of {@code records}; negative if there is no lake yet. */
  public long version() {
    return version == null ? -1 : version.number();
  }

  /** Changes when the content does, but not when files are compacted. */
  public String stamp() {
    return version == null ? "" : version.id();
  }

  /** Like {@link #stamp}, but unchanged by an ingest that found neither a run nor a problem. */
  public String tablesStamp() {
    // If another program committed while the ingest wrote, the note names another version.
    String mark = version == null ? "" : SAME_TABLES + (version.changed() - 1) + " ";
    return version != null && version.note().contains(mark)
        ? StringUtils.substringAfter(version.note(), mark)
        : stamp();
  }

  /** The note for a commit that is to keep the {@link #tablesStamp}. */
  public String keepingTables(String note) {
    return version == null ? note : note + SAME_TABLES + version.number() + " " + tablesStamp();
  }

  public Dataset<Row> table(Table table) {
    return RecordsLayout.table(table, kind(table.sqlName()));
  }

  /**
   * The table {@code jobs} with one more column, {@code traits}: the map of {@link
   * io.proflake.format.Traits}. A job that was stored without any has those of its format.
   */
  public Dataset<Row> jobsWithTraits() {
    String ofFormat =
        FormatRegistry.load().all().stream()
            .filter(format -> !format.traits().asMap().isEmpty())
            .map(
                format ->
                    " when "
                        + SqlText.text(format.name())
                        + " then "
                        + SqlText.map(format.traits().asMap()))
            .collect(
                Collectors.joining(
                    "", "case " + RecordsLayout.FORMAT + " when '' then map()", " else map() end"));
    return kind(RecordsLayout.JOBS)
        .selectExpr(
            ArrayUtils.add(
                RecordsLayout.columns(Table.JOBS),
                "coalesce(" + RecordsLayout.TRAITS + ", " + ofFormat + ") as traits"));
  }

  /** The table {@code jobs} with {@code measurements}, which changes when they or the traits do. */
  public Dataset<Row> jobsWithRevisions() {
    return kind(RecordsLayout.JOBS)
        .selectExpr(
            ArrayUtils.add(
                RecordsLayout.columns(Table.JOBS), RecordsLayout.REVISION + " as measurements"));
  }

  /** (job, path): the absolute path of each job's dump, with archives unpacked. */
  public Dataset<Row> paths() {
    return kind(RecordsLayout.JOBS)
        .selectExpr("job", "from_json(doc, 'story string').story as path");
  }

  /** Whether a table has rows. For a local lake the log alone says so. */
  public boolean has(Table table) {
    return version != null
        && store.kinds(version.number()).map(kinds -> kinds.contains(table.sqlName())).orElse(true)
        && !stored(table.sqlName()).isEmpty();
  }

  /** A number that the lake keeps for all its users; empty if none has set it. */
  public Optional<Double> setting(String name) {
    return kind(RecordsLayout.SETTINGS)
        .where(col("name").equalTo(name))
        .select("v1")
        .as(Encoders.DOUBLE())
        .takeAsList(1)
        .stream()
        .findFirst();
  }

  /**
   * The row in {@link #jobsWithTraits} of the job with this name, or of the only one whose name
   * holds it. Failing that, the text may be whole parts of the path of a job's dump or of a copy.
   */
  public Row job(String part) {
    List<Row> found = candidates(col("job").contains(part), part);
    if (found.isEmpty() && version != null) {
      found = candidates(col("job").isin(seenAt(part).toArray()), part);
    }

    if (found.isEmpty()) {
      throw new UserException(
          "No job's name holds '"
              + part
              + "'. "
              + (version == null
                  ? "There is no lake here yet: run ingest first, or give --lake."
                  : "The command jobs lists them."));
    }

    if (found.size() > 1 && !found.get(0).getString(0).equals(part)) {
      String names =
          found.stream()
              .limit(CANDIDATES)
              .map(row -> "\n  " + row.getString(0))
              .collect(Collectors.joining());
      throw new UserException(
          "Several jobs' names hold '"
              + part
              + "'. Give more of one:"
              + names
              + (found.size() > CANDIDATES ? "\n  and more" : ""));
    }

    return found.get(0);
  }

  private List<Row> candidates(Column condition, String part) {
    return version == null
        ? List.of()
        : jobsWithTraits()
            .where(condition)
            .orderBy(col("job").notEqual(part), col("job"))
            .limit(CANDIDATES + 1)
            .collectAsList();
  }

  /** The first few jobs whose bytes an ingest has seen at or below this path. */
  private List<String> seenAt(String path) {
    String parts =
        StringUtils.strip(DumpFile.uncompressed(path).replaceFirst("^(\\.\\.?/)+", ""), "/");
    return kind(RecordsLayout.SEEN)
        .where(expr("concat(replace(path[0], '!/', '/'), '/')").contains("/" + parts + "/"))
        .select("job")
        .distinct()
        .as(Encoders.STRING())
        .takeAsList(CANDIDATES + 1);
  }

  /** Adds rows if this is still the lake's content, and then returns the new {@link #stamp}. */
  public Optional<String> append(Dataset<Row> rows, String note) {
    return store.append(rows, marked(note), version).map(DeltaStore.Version::id);
  }

  /** Like {@link #append}, and in the same commit deletes the rows that match a predicate. */
  public Optional<String> replaceWhere(String predicate, Dataset<Row> rows, String note) {
    return store.replaceWhere(predicate, rows, marked(note), version).map(DeltaStore.Version::id);
  }

  /** Whether the stored jobs' series, machines and nodes follow today's rule. */
  boolean isGrouped() {
    return version == null || version.note().contains(GROUPED);
  }

  /**
   * Stores the jobs as they are read, so that {@link #isGrouped}, unless another writer came first.
   */
  void storeGrouping() {
    replaceJobs(kind(RecordsLayout.JOBS), "regroup");
  }

  /** Puts these rows in place of all jobs' own. False if another writer came first. */
  boolean replaceJobs(Dataset<Row> rows, String note) {
    return store
        .replaceWhere("kind = '" + RecordsLayout.JOBS + "'", rows, GROUPED + note, version)
        .isPresent();
  }

  private String marked(String note) {
    return isGrouped() ? GROUPED + note : note;
  }

  /** The look-ups that an ingest needs. */
  public LakeIndex index() {
    return new SnapshotIndex(this);
  }

  /**
   * The rows of a kind. Jobs that were stored under an earlier rule are regrouped as they are read.
   */
  Dataset<Row> kind(String kind) {
    return kind.equals(RecordsLayout.JOBS) && !isGrouped()
        ? JobRows.regrouped(stored(kind), table(Table.HOSTS))
        : stored(kind);
  }

  private synchronized Dataset<Row> stored(String kind) {
    if (records == null) {
      records =
          version == null
              ? spark.createDataFrame(List.<Row>of(), RecordsLayout.SCHEMA)
              : store.read(version.number());
      storedKinds = version == null ? null : store.kinds(version.number()).orElse(null);
    }

    // Spark drops the parts of a query that it knows to be empty, and so plans and runs less.
    boolean absent = storedKinds != null && !storedKinds.contains(kind);
    return records.where(absent ? lit(false) : col("kind").equalTo(kind));
  }
}
