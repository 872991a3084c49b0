package io.proflake.analysis;

import io.proflake.lake.Lake;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** The public derived tables: plain SQL over the derived store, which needs none of our code. */
final class Views {
  static final List<String> NAMES =
      List.of("timer_stats", "job_stats", "changes", "change_causes", "slow_hosts", "usage");

  private Views() {}

  static Dataset<Row> of(String name, Dataset<Row> derived) {
    return Transform.named("views/" + name).with("derived", derived).run();
  }

  static void publish(Lake lake) {
    for (String name : lake.inCatalog() ? NAMES : List.<String>of()) {
      lake.publish(
          name, Lake.DERIVED, Transform.named("views/" + name).sql(Map.of("derived", "{table}")));
    }
  }
}
