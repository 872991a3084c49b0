package io.proflake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.proflake.Dumps;
import io.proflake.Peek;
import io.proflake.Proflake;
import io.proflake.SparkSuite;
import io.proflake.format.Parsed;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** peek has its own arithmetic in Java, which must give what the SQL gives. */
class OneFigureTest extends SparkSuite {
  private static final List<String> FIGURES =
      List.of("excl", "share", "calls", "incl", "excl_min", "excl_max");

  @Test
  void peekAndTimerStatsAgreeOnEveryFixture(@TempDir Path folder) {
    String fixtures = Parsed.fixturePath("").toString();
    Proflake lake = Proflake.at(spark(), folder.resolve("lake").toString());
    lake.ingest(fixtures);
    Peek peek = Proflake.peek(Dumps.at(fixtures));
    List<Row> stats = lake.table("timer_stats").collectAsList();

    Map<String, Map<Object, Map<String, Object>>> peeked = new HashMap<>();
    for (Row row : stats) {
      Map<String, Object> line =
          peeked
              .computeIfAbsent(
                  row.getAs("job"),
                  job ->
                      peek.timers(job).stream()
                          .collect(Collectors.toMap(each -> each.get("timer"), each -> each)))
              .get(row.<String>getAs("timer"));
      for (String figure : FIGURES) {
        assertThat(rounded(line.get(figure)))
            .as("%s of %s", figure, row)
            .isEqualTo(rounded(row.getAs(figure)));
      }
    }

    assertThat(peeked).hasSizeGreaterThan(Dumps.formats().size());
    assertThat(stats)
        .filteredOn(row -> row.getAs("excl") != null && row.getAs("incl") != null)
        .allMatch(row -> row.<Double>getAs("excl") <= 1.001 * row.<Double>getAs("incl"));
  }

  private static Float rounded(Object figure) {
    return figure == null ? null : ((Double) figure).floatValue();
  }
}
