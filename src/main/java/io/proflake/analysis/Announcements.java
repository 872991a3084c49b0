package io.proflake.analysis;

import io.proflake.lake.Lake;
import io.proflake.lake.Store;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/**
 * Which steps a digest has told of, so that each is news once, whichever ingest brought its runs.
 * They are kept as hashes, which leave nothing of a forgotten job behind.
 */
final class Announcements {
  private final Store store;
  private final Dataset<Row> changes;

  Announcements(Lake lake, Dataset<Row> changes) {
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
        Transform.named("news")
            .with("changes", changes.coalesce(1))
            .with("announced", announced.coalesce(1))
            .run();
  }

  Digest digest() {
    return Digest.of(changes);
  }

  /** If a rival commits first, this is skipped, and at worst a step is news once more. */
  void record() {
    store.replace(
        changes.filter("news").selectExpr("'step' AS kind", "explode(steps) AS step"),
        "false",
        "digest",
        -1);
  }
}
