package io.proflake.lake.delta;

import io.proflake.error.UserException;
import io.proflake.lake.log.Damage;
import io.proflake.lake.log.DataFile;
import io.proflake.lake.log.TableFolder;
import io.proflake.lake.log.TableState;
import io.proflake.lake.records.RecordsLayout;
import io.proflake.sql.QueryAnalysis;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * One Delta table of a lake, partitioned by {@code kind} unless it is a public one. A write commits
 * only if the table's content is still what the writer saw; otherwise it returns nothing, and the
 * writer looks again.
 *
 * <p>Delta skips or refuses a write whose txnVersion has been used. Ours is one more than the
 * version of the last commit that changed content: two writers who saw the same content pick the
 * same number whatever was compacted between them, and a RESTORE can only raise it.
 */
public final class DeltaStore {
  private static final String DISCARDED = ".discarded-";
  private static final Map<String, String> PUBLIC =
      Map.of("delta.checkpointInterval", "20", "delta.enableDeletionVectors", "false");

  /**
   * Statistics cost time in every task, and a private table is searched only by its first column.
   */
  private static final Map<String, String> PRIVATE =
      Map.of(
          "delta.checkpointInterval",
          "20",
          "delta.enableDeletionVectors",
          "false",
          "delta.dataSkippingNumIndexedCols",
          "1");

  private static final String USER_METADATA = "spark.databricks.delta.commitInfo.userMetadata";

  private final DeltaSession session;
  private final LakeLocation location;
  private final String table;
  private final Map<String, String> properties;
  private final boolean rebuildable;
  private final String[] partitions;

  /**
   * The table as of some moment.
   *
   * @param number its newest version
   * @param changed the version that last changed its content
   * @param id differs for every such change, in every table
   * @param note what that change's writer said; empty if it was not proflake
   */
  public record Version(long number, long changed, String id, String note) {}

  private DeltaStore(
      DeltaSession session,
      LakeLocation location,
      String table,
      Map<String, String> properties,
      boolean rebuildable,
      String... partitions) {
    this.session = session;
    this.location = location;
    this.table = table;
    this.properties = properties;
    this.rebuildable = rebuildable;
    this.partitions = partitions;
  }

  /** The table of runs. While it shows damage, nothing reads, writes or vacuums it. */
  public static DeltaStore records(DeltaSession session, LakeLocation location) {
    return new DeltaStore(
        session, location, RecordsLayout.TABLE, RecordsLayout.PROPERTIES, false, "kind");
  }

  /** A table that can be made again. If damaged it counts as absent, and a write starts it anew. */
  public static DeltaStore rebuildable(DeltaSession session, LakeLocation location, String table) {
    return new DeltaStore(session, location, table, PRIVATE, true, "kind");
  }

  /** A public table, which can be made again too. */
  public static DeltaStore published(DeltaSession session, LakeLocation location, String name) {
    return new DeltaStore(session, location, location.published(name), PUBLIC, true);
  }

  /** Empty if the table does not exist. */
  public Optional<Version> latest() {
    Optional<TableState> state = inspect();
    List<Damage> damage = state.map(TableState::damage).orElse(List.of());
    if (!damage.isEmpty() && !rebuildable) {
      throw damaged(damage);
    }

    return damage.isEmpty()
        ? commits().asOf(state.map(whole -> whole.replay().version()).orElse(Long.MAX_VALUE))
        : Optional.empty();
  }

  /** Compares the table's folder with its log, if both are open to us. It takes no Spark job. */
  public Optional<TableState> inspect() {
    Optional<TableFolder> folder = folder();
    try {
      // Databricks refuses to read a Delta table's files as Parquet.
      return folder.isEmpty() || DeltaSession.onDatabricks()
          ? Optional.empty()
          : folder.get().inspect(location.reached(table));
    } catch (IOException e) {
      throw WriteFailures.reading(location.location(), e);
    }
  }

  public Optional<TableFolder> folder() {
    return location.tableFolder(table);
  }

  /** The rows of one version, in the user's session. */
  public Dataset<Row> read(long version) {
    try {
      Optional<Dataset<Row>> plain =
          isReadLocally()
              ? LiveFiles.read(session, folder().orElseThrow(), version)
              : Optional.empty();
      if (plain.isPresent()) {
        return plain.get();
      }
    } catch (IOException e) {
      throw WriteFailures.reading(location.location(), e);
    }

    DataFrameReader reader = session.user().read().format("delta").options(LiveFiles.STRICT);
    return LogStoreSetting.during(
        () -> location.read(reader.option("versionAsOf", version), table));
  }

  /** The kinds of row that a version has files of. Empty unless a local table's log tells. */
  public Optional<Set<String>> kinds(long version) {
    try {
      return !isReadLocally()
          ? Optional.empty()
          : folder()
              .orElseThrow()
              .replay(version)
              .map(
                  replay ->
                      replay.files().stream().map(DataFile::kind).collect(Collectors.toSet()));
    } catch (IOException e) {
      throw WriteFailures.reading(location.location(), e);
    }
  }

  private boolean isReadLocally() {
    return location.folder().isPresent() && !DeltaSession.onDatabricks();
  }

  /** Deletes a table that can be made again. */
  public void discard() {
    Optional<TableFolder> folder = folder();
    try {
      if (rebuildable && folder.isPresent()) {
        // Renamed first, so that another process sees all of it or none.
        folder.get().moveTo(folder.get().sibling(DISCARDED + UUID.randomUUID()));
        location.unregister(table);
        for (TableFolder discarded : folder.get().siblings(DISCARDED)) {
          discarded.delete();
        }
      }
    } catch (NoSuchFileException e) {
      // Another process has just discarded it.
    } catch (IOException e) {
      throw WriteFailures.writing(location.location(), e);
    }
  }

  /** See {@link LakeLocation#claim}. */
  public void claim() {
    location.claim(table);
  }

  /**
   * Creates the table with these rows, or replaces its columns and rows in one commit, whatever
   * another writer has done. The table keeps its history and its grants.
   */
  public void define(Dataset<Row> rows, String comment, String note) {
    if (isDamaged()) {
      discard();
    }

    Map<String, String> all = new TreeMap<>(properties);
    all.putAll(location.ownProperties());
    // A comment must be a literal, which SqlText.text does not always give.
    String statement =
        "create or replace table %s using delta comment '%s' %s as select * from defined"
            .formatted(
                location.sqlName(table), comment.replace("'", "\\'"), CatalogLocation.clause(all));
    try {
      session.privately(
          Map.of(USER_METADATA, UUID.randomUUID() + " " + note),
          spark -> {
            folder().ifPresent(known -> LogStoreSetting.applyTo(spark, known));
            QueryAnalysis.moved(rows, spark).createOrReplaceTempView("defined");
            return spark.sql(statement);
          });
    } catch (Exception e) { // Spark throws checked exceptions without declaring them
      if (!WriteFailures.isConflict(e)) {
        throw WriteFailures.writing(location.location(), e);
      }
    }
  }

  private CommitHistory commits() {
    return new CommitHistory(location, table);
  }

  private boolean isDamaged() {
    return inspect().filter(now -> !now.damage().isEmpty()).isPresent();
  }

  /**
   * Adds rows.
   *
   * @param note kept with the commit, as {@link Version#note}
   * @param seen the version that the writer looked at; null if it saw no table
   * @return the new version, or none if another writer has changed the table since
   */
  public Optional<Version> append(Dataset<Row> rows, String note, @Nullable Version seen) {
    return write(rows, note, seen, writer -> writer.mode("append"));
  }

  /**
   * Like {@link #append}, and in the same commit deletes the stored rows that match a predicate.
   */
  public Optional<Version> replaceWhere(
      String predicate, Dataset<Row> rows, String note, @Nullable Version seen) {
    return write(
        rows, note, seen, writer -> writer.mode("overwrite").option("replaceWhere", predicate));
  }

  /** Like {@link #append}, but the rows and their columns take the place of all stored ones. */
  public Optional<Version> replaceAll(Dataset<Row> rows, String note, @Nullable Version seen) {
    return write(
        rows,
        note,
        seen,
        writer -> writer.mode("overwrite").option("overwriteSchema", true).options(properties));
  }

  /** Compacts once enough commits have piled up, and returns whether it did. */
  public boolean compact() {
    return latest().isPresent() && new TableMaintenance(session, location, table).compact();
  }

  /** Deletes the files that are past the retention. */
  public void vacuum() {
    if (latest().isPresent() && inspect().map(TableMaintenance::mayHoldExpiredFiles).orElse(true)) {
      new TableMaintenance(session, location, table).vacuum();
    }
  }

  /** For how long the table keeps a file that it no longer uses. */
  public Duration retention() {
    return TableMaintenance.retention(inspect().orElse(null));
  }

  /** Has Delta write a checkpoint, once enough commits were made without it. */
  public void checkpoint() {
    inspect().ifPresent(new TableMaintenance(session, location, table)::checkpoint);
  }

  private Optional<Version> write(
      Dataset<Row> rows, String note, @Nullable Version seen, Consumer<DataFrameWriter<Row>> mode) {
    location.prepare();
    if (rebuildable && seen == null && isDamaged()) {
      discard();
    }

    if (!latest().map(Version::id).equals(Optional.ofNullable(seen).map(Version::id))) {
      return Optional.empty();
    }

    String id = UUID.randomUUID().toString();
    String metadata = id + " " + note;
    Function<SparkSession, Boolean> save =
        spark -> {
          folder().ifPresent(known -> LogStoreSetting.applyTo(spark, known));
          DataFrameWriter<Row> writer =
              QueryAnalysis.moved(rows, spark)
                  .write()
                  .format("delta")
                  .partitionBy(partitions)
                  .option("txnAppId", "proflake")
                  .option("txnVersion", seen == null ? 0 : seen.changed() + 1)
                  .option("userMetadata", metadata);
          if (seen == null) {
            writer.mode("append").options(properties);
          } else {
            mode.accept(writer);
          }

          location.save(writer, table);
          return true;
        };
    try {
      if (location instanceof CatalogLocation) {
        // As a setting too, because creating a table in a catalog drops the option.
        session.privately(Map.of(USER_METADATA, metadata), save);
      } else {
        session.privately(save);
      }
    } catch (Exception e) { // Spark throws checked exceptions without declaring them
      // A checkpoint can fail after its commit has landed.
      if (!WriteFailures.isConflict(e) && commits().landed(id, seen).isEmpty()) {
        throw WriteFailures.writing(location.location(), e);
      }
    }

    Optional<Long> landed = commits().landed(id, seen);
    landed.ifPresent(version -> location.noteReached(table, version));
    return landed.map(version -> new Version(version, version, id, note));
  }

  private UserException damaged(List<Damage> damage) {
    int more = damage.size() - 1;
    return new UserException(
        "The lake is damaged: "
            + damage.get(0)
            + (more == 0
                ? ""
                : ", and " + more + " more of its files " + (more == 1 ? "is" : "are") + " damaged")
            + ".\nRun 'proflake check --lake "
            + location.location()
            + "' to see what is lost. Then put the lake back from a backup, or add --repair.");
  }
}
