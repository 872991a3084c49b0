package io.proflake.report.page;

import static io.proflake.report.page.MadeLake.with;
import static io.proflake.report.page.RenderedSite.data;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.proflake.report.content.ReportContent;
import java.util.List;
import java.util.Set;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;

/** A history of 100 nights with a step on the 30th, of which the report has only some runs. */
class LongHistoryTest {
  private static final Set<Integer> EARLIER = Set.of(1, 17, 28, 29, 30, 31, 49, 65);

  private final RenderedSite site = new RenderedSite(content());

  private static ReportContent content() {
    ReportContent content =
        new MadeLake()
            .series(
                "case", 100, night -> night == 29 ? 140 : night == 30 ? 90 : night < 30 ? 100 : 120)
            .step(30, 120, "open")
            .only(night -> night > 90 || EARLIER.contains(night))
            .series("whole", 100, night -> 100)
            .content();
    Object steps =
        List.of(with(content.overview().steps().get(0), "level_bounds", List.of(-20, 0, 0, 20)));
    return with(content, "overview", with(content.overview(), "steps", steps));
  }

  @Test
  void anOldStepIsOnTheChartWithTheRunsOfItsLevels() {
    Document page = site.page("series/case");
    JsonNode series = data(page).get("series");

    assertThat(series.at("/steps/0/at").asInt()).isEqualTo(4);
    assertThat(series.at("/steps/0/levels")).hasToString("[1,3,4,6]");
    assertThat(page.select(".step a:contains(Compare)").attr("href"))
        .contains("before=case%2F28&after=case%2F31");
  }

  @Test
  void thePageSaysWhichRunsAreLeftOut() {
    Document page = site.page("series/case");

    assertThat(page.select(".notice").text())
        .contains("the latest 10 runs, since 2026-05-30, and 8 of the 90 before");
    assertThat(data(page).at("/series/runs").findValuesAsText("skipped"))
        .containsExactly("15", "10", "17", "15", "25");
  }

  @Test
  void aTimersExtremesAreNotPassedOffAsThoseOfAllRuns() {
    MadeLake lake =
        new MadeLake().series("cut", 10, night -> 100).edit(history -> with(history, "total", 50));

    assertThat(new RenderedSite(lake.content()).page("series/cut").text())
        .contains("Least, Most and In runs cover only the 10 runs");
    assertThat(site.page("series/whole").text()).doesNotContain("cover only");
  }

  @Test
  void theMapComparesNoRunWithOnesThatWereNotJustBeforeIt() {
    JsonNode lines = data(site.page("index.html")).at("/nights/lines");

    assertThat(lines.at("/0/days")).hasSize(10);
    assertThat(lines.at("/0/percents/0").isNull()).isTrue();
    assertThat(lines.findValuesAsText("cut")).containsExactly("true", "false");
  }

  @Test
  void theMapBeginsWhereMostOfItsRowsDo() {
    MadeLake lake = new MadeLake().series("whole", 100, night -> 100);
    for (String name : List.of("one", "another")) {
      lake.series(name, 100, night -> 100).only(night -> night == 1 || night > 90);
    }

    Document front = new RenderedSite(lake.content()).page("index.html");
    assertThat(front.select("#nights .note").text()).contains("10 of 100 nights");
  }

  @Test
  void aRunThatDiedYearsAfterAllOthersDoesNotStopTheReport() {
    ReportContent content = new MadeLake().series("case", 10, night -> 100).content();
    Object died =
        List.of(with(MadeLake.run("case/late", "case", 2_000, 8, 1), "status", "partial"));
    content = with(content, "overview", with(content.overview(), "partial", died));

    assertThat(new RenderedSite(content).page("index.html").text()).contains("case/late");
  }

  @Test
  void aSeriesSaysThatOldChangesMayBeMissingOnlyIfSomeAre() {
    assertThat(new RenderedSite(MadeLake.ofCaps()).page("series/long").select(".notice").text())
        .contains("may be missing");
    assertThat(site.page("series/case").select(".notice").text()).doesNotContain("may be missing");
  }
}
