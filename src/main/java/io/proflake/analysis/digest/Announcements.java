package io.proflake.analysis.digest;

import io.proflake.lake.Lake;
import io.proflake.lake.delta.DeltaStore;
import io.proflake.sql.SqlTemplate;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/**
 * Records which changes a digest has reported, so that each is listed as new only once, whichever
 * ingest added its runs. Only hashes are stored, so no name remains of a job that was removed with
 * {@code forget}.
 */
public final class Announcements {
  private final DeltaStore store;
  private final Dataset<Row> changes;

  public Announcements(Lake lake, Dataset<Row> changes) {
    this.store = lake.store(Lake.ANNOUNCED);
    Dataset<Row> announced =
        store
            .latest()
            .map(version -> store.read(version.number()))
            .orElseGet(
                () ->
                    lake.spark()
                        .createDataFrame(List.<Row>of(), StructType.fromDDL("step bigint")));
    this.changes =
        SqlTemplate.named("news")
            .with("changes", changes.coalesce(1))
            .with("announced", announced.coalesce(1))
            .run();
  }

  /** {@code series} holds the derived rows of the kind {@code series}. */
  public Digest digest(Dataset<Row> series) {
    return Digest.of(changes, series);
  }

  /**
   * Records the new changes as reported. If another writer commits first, nothing is recorded, and
   * at worst a change is listed as new once more.
   */
  public void record() {
    store.append(
        changes.filter("news").selectExpr("'step' AS kind", "explode(steps) AS step"),
        "digest",
        store.latest().orElse(null));
  }
}
