package io.proflake.report.content;

import static org.assertj.core.api.Assertions.assertThat;

import io.proflake.SmallWorkSuite;
import io.proflake.report.content.OverviewRows.History;
import io.proflake.report.content.OverviewRows.Run;
import io.proflake.report.content.ReportContent.Trends;
import java.util.List;
import org.junit.jupiter.api.Test;

class HistoriesQueryTest extends SmallWorkSuite {
  @Test
  void aLongHistoryKeepsItsLatestRunsBothSidesOfEachChangeAndAFewAtEvenIntervals() {
    String runs =
        """
        SELECT history, history AS series, position, position AS run_at, false AS regressed,
               position IN (20, 80) AS begins_change, struct(position) AS run
        FROM (VALUES ('long', 100), ('short', 3)) AS lengths(history, total)
             LATERAL VIEW explode(sequence(1, total)) AS position
        """;
    String verdicts =
        """
        SELECT explode(array('long', 'short')) AS history, 'steady' AS status, 0d AS noise,
               false AS overdue, array('n7') AS slow_hosts, 1d AS usual_steps
        """;
    ReportQueries round = new ReportQueries();
    round
        .add("histories")
        .with("runs", spark().sql(runs))
        .with("verdicts", spark().sql(verdicts))
        .value("max_points", 8)
        .value("max_earlier", 11);

    List<History> histories = round.run(Trends.class).histories();

    assertThat(histories).extracting(History::total).containsExactly(100L, 3L);
    assertThat(histories.get(0).runs())
        .extracting(Run::position)
        .containsExactly(1, 18, 19, 20, 21, 33, 65, 78, 79, 80, 81, 97, 98, 99, 100);
    assertThat(histories.get(1).runs()).extracting(Run::position).containsExactly(1, 2, 3);
  }
}
