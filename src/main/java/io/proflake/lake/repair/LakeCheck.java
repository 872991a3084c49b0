package io.proflake.lake.repair;

import io.proflake.error.UserException;
import io.proflake.lake.delta.DeltaSession;
import io.proflake.lake.delta.DeltaStore;
import io.proflake.lake.delta.LakeLocation;
import io.proflake.lake.delta.WriteFailures;
import io.proflake.lake.log.Damage;
import io.proflake.lake.log.DataFile;
import io.proflake.lake.log.TableFolder;
import io.proflake.lake.records.RecordsLayout;
import io.proflake.sql.DataFrames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/** Reads a whole lake for damage, and repairs it. */
public final class LakeCheck {
  private static final StructType COLUMNS =
      StructType.fromDDL("kind string, name string, problem string");

  private final DeltaSession session;
  private final LakeLocation location;
  private final DeltaStore records;
  private final List<DeltaStore> rebuildable;
  private final List<Damage> damage = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private int filesRead;

  /** Good for one check or repair. */
  public LakeCheck(
      DeltaSession session,
      LakeLocation location,
      DeltaStore records,
      List<DeltaStore> rebuildable) {
    this.session = session;
    this.location = location;
    this.records = records;
    this.rebuildable = rebuildable;
  }

  /** Changes nothing. */
  public CheckResult check() {
    Optional<TableCheck> table = readRecords();
    rebuildable.forEach(this::read);
    Optional<Salvage> salvage =
        table.filter(TableCheck::needsRewrite).map(one -> new Salvage(session, one));
    if (damage.isEmpty()) {
      noteWhole();
    } else if (table.filter(one -> !one.damage().isEmpty()).isEmpty()) {
      notes.add("No job is damaged: these tables can be made again, which check --repair sees to.");
    } else {
      table.ifPresent(this::noteLostDecisions);
      notes.add(
          "If you have a backup, put the lake back from it. Otherwise check --repair keeps all that is left, and lets the next ingest read the damaged jobs again.");
    }

    return result(salvage);
  }

  /** Returns the damage that it found. */
  public CheckResult repair() {
    try {
      Optional<TableFolder> folder = records.folder();
      if (folder.isPresent()
          && records.inspect().filter(now -> !now.damage().isEmpty()).isPresent()) {
        new TableSwap(session, location, folder.get()).finishInterrupted();
      }

      Optional<TableCheck> table = readRecords();
      for (DeltaStore store : rebuildable) {
        if (read(store).filter(one -> !one.damage().isEmpty()).isPresent()) {
          store.discard();
        }
      }

      if (damage.isEmpty()) {
        noteWhole();
        return result(Optional.empty());
      }

      notes.add("The lake is repaired.");
      return table.isPresent() ? mend(table.get()) : result(Optional.empty());
    } catch (Exception e) { // Spark throws checked exceptions without declaring them
      throw WriteFailures.writing(location.location(), e);
    }
  }

  private CheckResult mend(TableCheck table) throws IOException {
    if (!table.needsRewrite()) {
      for (String file : table.badChecksums()) {
        FileVerifier.deleteChecksum(table.folder().pathOf(file), session.hadoop());
      }

      return result(Optional.empty());
    }

    location.prepare();
    Salvage salvage = new Salvage(session, table);
    Optional<String> aside =
        new TableSwap(session, location, table.folder())
            .replaceWith(salvage.rows(), table.state().log());
    notes.add("Now ingest your dumps again, which restores every job whose dump still exists.");
    noteLostDecisions(table);
    aside.ifPresent(
        path ->
            notes.add(
                "The damaged table is kept as "
                    + path
                    + ". Delete it when you no longer need it."));
    return result(Optional.of(salvage));
  }

  private Optional<TableCheck> readRecords() {
    Optional<TableCheck> table = read(records);
    if (table.filter(one -> !one.damage().isEmpty()).isEmpty() && records.latest().isEmpty()) {
      throw new UserException(
          "There is no lake at " + location.location() + ". Name one with --lake.");
    }

    return table;
  }

  /** Nothing if the table's files are not open to us; then Delta reads every row, or fails. */
  private Optional<TableCheck> read(DeltaStore store) {
    Optional<TableCheck> table =
        store.inspect().map(state -> TableCheck.of(session, store.folder().orElseThrow(), state));
    if (table.isPresent()) {
      damage.addAll(table.get().damage());
      filesRead += table.get().readable().size();
    } else {
      store
          .latest()
          .ifPresent(
              now -> store.read(now.number()).write().format("noop").mode("overwrite").save());
    }

    return table;
  }

  private void noteWhole() {
    Row jobs =
        records
            .read(records.latest().orElseThrow().number())
            .where("kind = '" + RecordsLayout.JOBS + "'")
            .selectExpr("count(*)", "count(get_json_object(doc, '$.damaged'))")
            .first();
    String read =
        filesRead == 0 ? "" : String.format(Locale.ROOT, " Data files read: %,d.", filesRead);
    notes.add(String.format(Locale.ROOT, "The lake is whole. Jobs: %,d.%s", jobs.getLong(0), read));
    if (jobs.getLong(1) > 0) {
      notes.add(
          "Jobs that an earlier repair left to be read again: "
              + jobs.getLong(1)
              + ". The command problems lists them.");
    }
  }

  /**
   * Adds notes on the losses that cannot be listed by job: acceptances, records of forgotten runs,
   * and jobs with no rows left.
   */
  private void noteLostDecisions(TableCheck table) {
    Set<String> kinds = table.lost().stream().map(DataFile::kind).collect(Collectors.toSet());
    if (kinds.contains(RecordsLayout.ACCEPTED)) {
      notes.add("A slowdown that you accepted may be open again.");
    }

    if (kinds.contains(RecordsLayout.SEEN) || !TableCheck.isExact(table.state())) {
      notes.add("A run that you forgot with the first release of proflake may come back.");
    }

    if (kinds.contains(RecordsLayout.JOBS) || !TableCheck.isExact(table.state())) {
      notes.add("A job of which no row at all is left cannot be listed.");
    }
  }

  private CheckResult result(Optional<Salvage> salvage) {
    Dataset<Row> files =
        session
            .user()
            .createDataFrame(
                damage.stream()
                    .map(one -> RowFactory.create("file", one.path(), one.problem()))
                    .toList(),
                COLUMNS);
    return new CheckResult(
        salvage
            .map(left -> left.findings().selectExpr("'job' as kind", "job as name", "problem"))
            .map(jobs -> DataFrames.fetched(files.union(jobs).orderBy("kind", "name")))
            .orElse(files),
        notes);
  }
}
