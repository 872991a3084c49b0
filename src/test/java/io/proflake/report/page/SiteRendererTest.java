package io.proflake.report.page;

import static io.proflake.report.page.MadeLake.with;
import static io.proflake.report.page.RenderedSite.data;
import static io.proflake.report.page.RenderedSite.rows;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.proflake.report.content.OverviewRows.TimerValues;
import io.proflake.report.content.ReportContent;
import io.proflake.report.content.ReportLimits;
import java.util.List;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;

/** The front page, the series' pages, and what holds for all pages. */
class SiteRendererTest {
  private static final Sample SAMPLE = new Sample("");
  private static final RenderedSite SITE = new RenderedSite(SAMPLE.content());

  @Test
  void theFrontPageLeadsWithTheRegressionAndItsCause() {
    Document front = SITE.page("index.html");

    assertThat(front.select("h1").text()).isEqualTo("1 incident with 1 open regression");
    assertThat(front.select(".card").text())
        .contains("+20.0%", "20.0% slower since 2026-03-09 (100 s → 120 s): solve +20 s");
    assertThat(front.select(".card .story a").attr("href")).endsWith("#timer=solve&at=history");
    assertThat(front.select("#series svg.spark .step.open")).hasSize(1);
    assertThat(front.select("#problems").text())
        .contains("warning, partial job Rank 3 has no file.", "41 refused The file ends here.");
    assertThat(front.select("#hosts tbody").text()).startsWith("node7 25.0% 4 5");
    assertThat(front.select("#hosts tbody a").eachAttr("href"))
        .satisfiesExactly(
            href -> assertThat(href).startsWith("jobs/"),
            href -> assertThat(href).contains("#run=nightly%2F2%2Fcase"));
    assertThat(front.select("#usage").text()).contains("app solve 60.0 65.2%");
  }

  @Test
  void changesThatBeganTogetherAreOneIncidentAndSettledOnesGetNoCard() {
    RenderedSite site = new RenderedSite(MadeLake.ofIncidents().content());
    Document front = site.page("index.html");

    assertThat(front.select("h1").text())
        .isEqualTo("2 incidents with 4 open regressions, 1 unconfirmed");
    assertThat(front.select(".card h2").eachText())
        .containsExactly(
            "3 series slower since 2026-03-20 3 open", "sudden unconfirmed", "restless open");
    assertThat(front.expectFirst(".card").text())
        .contains("Mostly in solve", "compiler: gcc 12 → gcc 13");
    assertThat(rows(front, "incidents"))
        .extracting(row -> row.get("State"))
        .containsExactly("improvement", "fixed", "accepted");
    assertThat(site.page("series/restless").select("#runs .badge").eachText())
        .containsExactly("began open slowdown", "began improvement", "began slowdown, since fixed");
    site.assertEveryLinkLeadsSomewhere();
  }

  @Test
  void anIncidentIsMostInASeriesThatIsStillSlow() {
    MadeLake lake =
        new MadeLake()
            .series("mended", 30, night -> night == 20 ? 300 : 100)
            .step(20, 300, "fixed")
            .series("lasting", 30, night -> night < 20 ? 100 : 120)
            .step(20, 120, "accepted");

    assertThat(rows(new RenderedSite(lake.content()).page("index.html"), "incidents").get(0))
        .containsEntry("Most in", "lasting")
        .containsEntry("By", "+20.0% now");
  }

  @Test
  void theRunsComparedForAStepAreTypicalOfItsLevels() {
    double[] times = {100, 101, 99, 100, 140, 110, 121, 120, 119, 122};
    MadeLake lake =
        new MadeLake().series("case", 10, night -> times[night - 1]).step(6, 120, "open");

    assertThat(
            new RenderedSite(lake.content())
                .page("series/")
                .select(".step a:contains(Compare)")
                .attr("href"))
        .contains("before=case%2F4&after=case%2F8");
  }

  @Test
  void ofRunsThatAreAllAlikeThoseNextToTheStepAreCompared() {
    MadeLake lake =
        new MadeLake().series("case", 10, night -> night < 6 ? 100 : 120).step(6, 120, "open");

    assertThat(
            new RenderedSite(lake.content())
                .page("series/")
                .select(".step a:contains(Compare)")
                .attr("href"))
        .contains("before=case%2F5&after=case%2F6");
  }

  @Test
  void aChangeOlderThanTheRunsShownLinksToNoOtherRuns() {
    MadeLake lake =
        new MadeLake()
            .series("case", 20, night -> night < 6 ? 100 : 120)
            .step(6, 120, "open")
            .only(night -> night > 10);
    Document page = new RenderedSite(lake.content()).page("series/");

    assertThat(page.select(".step").text())
        .contains("This page does not have its runs.")
        .doesNotContain("Compare", "Show on the chart");
    assertThat(page.select(".difference")).isEmpty();
  }

  @Test
  void anOutlierThatIsAllThatIsShownOfTheOldLevelIsNotCompared() {
    MadeLake lake =
        new MadeLake()
            .series("case", 20, night -> night < 5 ? 100 : night == 5 ? 140 : 120)
            .step(6, 120, "open")
            .only(night -> night > 4);

    assertThat(new RenderedSite(lake.content()).page("series/").select(".step").text())
        .contains("Show on the chart")
        .doesNotContain("Compare");
  }

  @Test
  void aChangeThatHasSinceGrownIsNotCalledTheSizeNow() {
    ReportContent content =
        new MadeLake()
            .series("case", 30, night -> night < 20 ? 100 : 120)
            .step(20, 120, "accepted")
            .content();
    Object steps = List.of(with(content.overview().steps().get(0), "now", 180));
    RenderedSite site =
        new RenderedSite(with(content, "overview", with(content.overview(), "steps", steps)));

    assertThat(rows(site.page("index.html"), "incidents").get(0))
        .containsEntry("By", "+20.0% or more");
  }

  @Test
  void aFullMapKeepsTheWorstSeriesAndSpansOnlyTheirNights() {
    MadeLake lake = new MadeLake().series("old and calm", 30, night -> 100);
    for (int each = 0; each <= ReportLimits.OVERVIEW_SERIES; each++) {
      lake.series("case" + each, 30, night -> 100)
          .step(25, 110 + each, "open")
          .only(night -> night > 20);
    }

    Document front = new RenderedSite(lake.content()).page("index.html");
    assertThat(data(front).at("/nights/days").asInt()).isEqualTo(10);
    assertThat(data(front).at("/nights/lines").findValuesAsText("name"))
        .contains("case80")
        .doesNotContain("case0");
  }

  @Test
  void anArchiveLeadsWithItsHoursAndHasNoMap() {
    MadeLake lake = new MadeLake().series("once", 1, night -> 100).series("twice", 2, night -> 100);
    Object totals = List.of(with(lake.overview().total(), "core_hours", 1_500));
    Document front =
        new RenderedSite(with(lake.content(), "overview", with(lake.overview(), "totals", totals)))
            .page("index.html");

    assertThat(front.select("h1").text()).isEqualTo("1,500 core-hours in 3 jobs");
    assertThat(front.select("section").eachAttr("id")).startsWith("usage").doesNotContain("nights");
  }

  @Test
  void aSuddenSlowdownHeadsAnArchiveOnlyIfItsSeriesStillRuns() {
    for (boolean overdue : List.of(true, false)) {
      MadeLake lake =
          new MadeLake()
              .series("case", 4, night -> night < 4 ? 100 : 200)
              .step(4, 200, "unconfirmed")
              .edit(history -> with(history, "overdue", overdue));
      Object totals = List.of(with(lake.overview().total(), "core_hours", 1_500));
      Document front =
          new RenderedSite(
                  with(lake.content(), "overview", with(lake.overview(), "totals", totals)))
              .page("index.html");

      assertThat(front.select("h1").text()).contains(overdue ? "core-hours" : "1 unconfirmed");
      assertThat(front.select(".card")).hasSize(overdue ? 0 : 1);
      assertThat(front.select("#incidents tbody tr")).hasSize(overdue ? 1 : 0);
      assertThat(front.select("section").eachAttr("id"))
          .startsWith("usage")
          .doesNotContain("nights");
    }
  }

  @Test
  void aCardsStatesAddUpToItsSeries() {
    MadeLake lake = new MadeLake();
    for (String state : List.of("open", "fixed")) {
      lake.series(state, 30, night -> 100).step(20, 130, state);
    }

    assertThat(new RenderedSite(lake.content()).page("index.html").select(".card h2").text())
        .isEqualTo("2 series slower since 2026-03-20 1 open, 1 fixed");
  }

  @Test
  void aTinyTimerThatGrowsIsSizedAsAPartOfItsRun() {
    ReportContent content =
        new MadeLake().series("case", 30, night -> 100).step(20, 7, "open").content();
    Object steps =
        List.of(with(with(content.overview().steps().get(0), "timer", "solve"), "before", 3e-5));
    RenderedSite site =
        new RenderedSite(with(content, "overview", with(content.overview(), "steps", steps)));

    assertThat(rows(site.page("changes.html"), "changes").get(0))
        .containsEntry("Change", "+7.0% (timer)");
  }

  @Test
  void aBadNightStandsOutWhateverTheSeriesLevel() {
    MadeLake lake =
        new MadeLake()
            .series("fast", 9, night -> night == 5 ? 3 : 2)
            .series("slow", 9, night -> night == 5 ? 900 : 600);

    assertThat(
            data(new RenderedSite(lake.content()).page("index.html"))
                .at("/nights/lines")
                .findValues("percents"))
        .hasSize(2)
        .allSatisfy(
            line -> assertThat(line).hasToString("[null,0.0,0.0,0.0,50.0,0.0,0.0,0.0,0.0]"));
  }

  @Test
  void aSingleRunIsNoSeriesAndAFilesDateIsNoRunsDate() {
    MadeLake lake =
        new MadeLake()
            .series("stray", 1, night -> 5)
            .edit(
                history ->
                    with(
                        history,
                        "runs",
                        List.of(
                            with(
                                with(history.latest(), "dated_by_file", true),
                                "total_name",
                                "GPU time"))));
    Document front = new RenderedSite(lake.content()).page("index.html");

    assertThat(rows(front, "series")).isEmpty();
    assertThat(rows(front, "singles").get(0))
        .containsEntry("Date", "2026-03-01 (file)")
        .containsEntry("Time (s)", "5.00 (GPU time)");
    assertThat(front.select("#singles .note").text()).contains("proflake top JOB");
    assertThat(front.expectFirst(".lead").text()).startsWith("1 job. No series");
  }

  @Test
  void aHistoryJudgedPerStepIsDrawnPerStep() {
    MadeLake lake =
        new MadeLake()
            .series("varied", 8, night -> night < 5 ? 100 : 200)
            .edit(
                history ->
                    with(
                        with(history, "usual_steps", 10),
                        "runs",
                        history.runs().stream()
                            .map(run -> with(run, "steps", run.time() / 10))
                            .toList()));
    RenderedSite site = new RenderedSite(lake.content());

    assertThat(data(site.page("series/")).at("/series/runs/7/factor").asDouble()).isEqualTo(0.5);
    assertThat(site.page("series/").text()).contains("scale each run to 10 steps");
    assertThat(data(site.page("index.html")).at("/nights/lines/0/percents/4").toString())
        .isEqualTo("0.0");
  }

  @Test
  void aStepShowsTheMediansOfBothSidesByTimer() {
    Document series = SITE.page("series/");

    assertThat(series.select(".step tbody tr").eachText())
        .containsExactly(
            "Run time 100 120 +20.0 +20.0% –",
            "solve 60.0 80.0 +20.0 +33.3% same", "compiler gcc 12 → gcc 13");
    assertThat(series.select(".step").text())
        .contains("Medians of the 8 runs before and the 4 runs after");
    assertThat(data(series).at("/series/steps/0/levels")).hasToString("[0,7,8,11]");
    assertThat(data(series).at("/series/trees").fieldNames())
        .toIterable()
        .containsExactly(
            SAMPLE.job(6), SAMPLE.job(9), SAMPLE.job(8), SAMPLE.job(12), SAMPLE.job(10));
  }

  @Test
  void runsThatFailedAreOnTheChartAndATimerThatARunLacksIsUnknown() {
    JsonNode series = data(SITE.page("series/")).get("series");

    assertThat(series.get("runs").findValuesAsText("outcome"))
        .containsExactly("partial", "no result");
    assertThat(series.at("/runs/13/when").asText()).isEqualTo("2026-03-14");
    assertThat(series.at("/timers/1/times/11").isNull()).isTrue();
    assertThat(series.at("/runs/0").has("page")).isFalse();
    assertThat(SITE.files()).containsKey(series.at("/runs/11/page").asText());
  }

  @Test
  void timersThatExceedTheirRunAreNotStacked() {
    ReportContent content = new MadeLake().series("threads", 3, night -> 10).content();
    TimerValues timer = content.details().values().get(0);
    ReportContent crowded =
        with(
            content,
            "details",
            with(
                content.details(),
                "values",
                List.of(timer, with(timer, "id", "b"), with(timer, "id", "c"))));

    assertThat(data(new RenderedSite(content).page("series/")).at("/series/stacked").asBoolean())
        .isTrue();
    assertThat(new RenderedSite(crowded).page("series/").text())
        .contains("These timers overlap, so they are not stacked");
  }

  @Test
  void aWeakReadingDoesNotBlameATimerThatScalesPerfectly() {
    Document scaling = SITE.page("scaling.html");

    assertThat(scaling.select("[data-reading=strong] td.name").eachText())
        .contains("solve", SAMPLE.job(12));
    assertThat(scaling.select("[data-reading=weak] td.name").eachText())
        .contains(SAMPLE.job(12))
        .doesNotContain("solve");
    assertThat(SITE.job(SAMPLE.job(9)).select(".lead a").eachText())
        .contains("Scaling study", "← Earlier run", "Later run →");
  }

  @Test
  void pagesSayWhatTheyLeaveOut() {
    assertThat(SITE.page("index.html").text())
        .contains("Limited to 2 of 901 problems", "only the jobs with app=app");
    assertThat(SITE.page("series/").text()).contains("Limited to 2 of 900 timers");
    assertThat(SITE.page("scaling.html").text()).contains("Limited to 1 of 9 timers");
    assertThat(SITE.job(SAMPLE.job(12)).text())
        .contains(
            "Limited to 30 of 4,000 timers",
            "Limited to 2 of 4,000 timers, which hold 72.0% of the run time",
            "256 ranks are in 64 columns",
            "sums 8 neighbouring ranks",
            "2 of 900 pairs",
            "1 of 900 rows, the largest",
            "1 of 900 rows, the highest",
            "1 of 900 events",
            "1 of 900 params");
  }

  @Test
  void namesThatLookLikeMarkupStayTextAndEveryLinkLeadsSomewhere() {
    RenderedSite site = new RenderedSite(new Sample(Sample.MARKUP).content());

    assertThat(site.pageNames())
        .hasSize(11)
        .allMatch(name -> name.matches("((jobs|series|incidents)/)?[a-z0-9-]+\\.html"));
    for (String name : site.pageNames()) {
      Document page = site.page(name);
      assertThat(page.select("img")).as(name).isEmpty();
      assertThat(page.text()).as(name).contains(Sample.MARKUP);
      assertThat(page.select("script")).allMatch(script -> !script.data().contains("<"));
    }

    site.assertEveryLinkLeadsSomewhere();
    site.assertEveryPictureIsTrue();
  }

  @Test
  void jobsThatDifferOnlyInCaseOrPunctuationHaveFilesOfTheirOwn() {
    assertThat(Stream.of("run/a", "run/A", "run-a", "../run/a", "日本", "中国").map(SiteLinks::jobFile))
        .doesNotHaveDuplicates()
        .allMatch(name -> name.matches("jobs/[a-z0-9][a-z0-9-]+\\.html"));
  }

  @Test
  void theChartLibraryComesWithItsLicenceAndTheFrontPageDoesWithoutIt() {
    assertThat(SITE.files().get("assets/echarts/LICENSE")).contains("Apache License");
    assertThat(SITE.files().get("assets/echarts/NOTICE")).contains("Apache ECharts");
    assertThat(SITE.files().get("index.html")).doesNotContain("echarts");
  }

  @Test
  void anEmptyLakeSaysHowToFillIt() {
    RenderedSite site = new RenderedSite(new MadeLake().content());

    assertThat(site.page("index.html").text())
        .contains("No jobs yet", "proflake nightly PATH")
        .doesNotContain("regressions");
    assertThat(site.page("scaling.html").text()).contains("No scaling study found");
    site.assertEveryLinkLeadsSomewhere();
  }
}
