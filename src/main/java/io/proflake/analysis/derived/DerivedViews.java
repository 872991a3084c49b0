package io.proflake.analysis.derived;

import io.proflake.lake.Lake;
import io.proflake.lake.publish.PublishedTable;
import io.proflake.lake.publish.PublishedTable.Follows;
import io.proflake.sql.SqlTemplate;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * The public derived tables, each declared by its query {@code views/NAME.sql} over the derived
 * table. The query's header has the comments of the {@code @table} and of each {@code @column}, and
 * says what its rows follow: {@code @follows measurements} (those of the row's job), {@code job}
 * (its labels too) or {@code lake}. With {@code @each KIND} the query promises only to filter and
 * map the rows of that kind, and is then run on new files alone.
 */
public final class DerivedViews {
  public static final List<String> NAMES =
      List.of(
          "timer_stats",
          "job_stats",
          "changes",
          "change_causes",
          "slow_hosts",
          "usage",
          "metric_changes",
          "incidents",
          "studies",
          "waste");

  private DerivedViews() {}

  public static Dataset<Row> of(String name, Dataset<Row> derived) {
    SqlTemplate view = SqlTemplate.named("views/" + name);
    return (name.equals("slow_hosts")
            ? view.with("host_runs", hostRuns(derived))
            : view.withNamedColumns("derived", derived))
        .run();
  }

  /** (job, host, excess, slow, run_at): by how much each host lagged in each job. */
  public static Dataset<Row> hostRuns(Dataset<Row> derived) {
    return SqlTemplate.named("host_runs").withNamedColumns("derived", derived).run();
  }

  static PublishedTable declared(String name) {
    String text = SqlTemplate.named("views/" + name).resource();
    String each = tagged(text, "each").findFirst().orElse(null);
    return new PublishedTable(
        name,
        tagged(text, "table").findFirst().orElseThrow(),
        tagged(text, "column")
            .map(line -> line.split(" ", 2))
            .collect(Collectors.toMap(words -> words[0], words -> words[1])),
        Lake.DERIVED,
        each,
        each != null,
        Follows.valueOf(tagged(text, "follows").findFirst().orElseThrow().toUpperCase(Locale.ROOT)),
        text,
        derived -> of(name, derived));
  }

  private static Stream<String> tagged(String text, String tag) {
    String start = "-- @" + tag + " ";
    return text.lines()
        .filter(line -> line.startsWith(start))
        .map(line -> line.substring(start.length()));
  }
}
