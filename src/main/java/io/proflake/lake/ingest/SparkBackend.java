package io.proflake.lake.ingest;

import io.proflake.lake.Lake;
import io.proflake.lake.Snapshot;
import io.proflake.lake.records.LakeIndex;
import io.proflake.lake.records.RecordsLayout;
import io.proflake.scan.walk.FolderWalker;
import io.proflake.source.DistributedScan;
import io.proflake.source.MeasurementSource;
import io.proflake.source.Survey;
import io.proflake.sql.DataFrames;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Reads dumps on the executors, and commits to the lake's Delta table. */
final class SparkBackend implements IngestBackend {
  private static final String NOTE = "ingest";

  private final Lake lake;
  private final DistributedScan scan;
  private final Progress progress;

  SparkBackend(Lake lake, IngestRequest request) {
    this.lake = lake;
    this.scan = new DistributedScan(lake.spark(), request.paths(), request.options());
    this.progress = request.progress();
  }

  @Override
  public String location() {
    return lake.location();
  }

  @Override
  public void walk(Consumer<FolderWalker.Step> visitor) {
    scan.walk(visitor);
  }

  @Override
  public List<Survey.Reply> survey(List<Survey.Request> requests, int mostRuns) {
    return scan.survey(
        requests, mostRuns, (done, total) -> progress.update("Reading dumps", done, total));
  }

  @Override
  public State latest() {
    Snapshot snapshot = lake.upgraded();
    return new State() {
      @Override
      public String stamp() {
        return snapshot.stamp();
      }

      @Override
      public LakeIndex index() {
        return snapshot.index();
      }

      @Override
      public Optional<String> commit(PendingCommit commit) {
        try {
          Dataset<Row> rows = added(commit);
          Optional<String> deleted = commit.deletedRows();
          boolean changesTables = commit.changesTables();
          if (!commit.listings().isEmpty()) {
            AllocationMerge merge = AllocationMerge.of(snapshot, scan, commit.listings());
            commit.merged(merge.added(), merge.updated());
            changesTables |= merge.added() + merge.updated() > 0;
            rows = rows.unionByName(merge.rows(), true);
            if (merge.updated() > 0) {
              deleted = Optional.of("(" + deleted.orElse("false") + ") or " + merge.replaced());
            }
          }

          String note = changesTables ? NOTE : snapshot.keepingTables(NOTE);
          return deleted.isPresent()
              ? snapshot.replaceWhere(deleted.get(), rows, note)
              : snapshot.append(rows, note);
        } catch (RuntimeException e) {
          throw new DumpChangedException(MeasurementSource.changed(e).orElseThrow(() -> e), e);
        }
      }
    };
  }

  private Dataset<Row> added(PendingCommit commit) {
    Dataset<Row> bookkeeping =
        DataFrames.of(lake.spark(), commit.bookkeepingRows(), RecordsLayout.SCHEMA).coalesce(1);
    return commit.orders().isEmpty()
        ? bookkeeping
        : bookkeeping.unionByName(MeasurementSource.frame(scan, commit.orders()), true);
  }
}
