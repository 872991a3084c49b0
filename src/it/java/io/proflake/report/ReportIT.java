package io.proflake.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.proflake.report.page.MadeLake;
import io.proflake.report.page.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Point;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/**
 * What a reader does with a report: the charts, the tables, and the address that holds the view.
 */
class ReportIT extends BrowserSuite {
  @Test
  void aPointPicksItsRunAndOneWithNoPageSaysWhichCommandShowsIt() throws IOException {
    browser.open(series(sample, ""), "");
    browser.pointAt("trend", 2, 110).click().perform();
    assertThat(browser.find("#picked code").getText())
        .isEqualTo("proflake top 'nightly/3/case" + Sample.MARKUP.replace("'", "'\\''") + "'");

    browser.pointAt("trend", 8, 110).click().perform();
    click("Open its page");
    browser.find("#params");
    assertThat(browser.find("h1").getText()).isEqualTo(SAMPLE.job(9));
  }

  @Test
  void aTimersHistoryIsOneClickAwayAndItsZoomOutlastsReloadAndBack() {
    browser.open(job(12), "");
    browser.find("#timers td a").click();
    browser.find("#values table");
    assertThat(browser.find("#history-title").getText())
        .isEqualTo(SAMPLE.solve() + ": exclusive time");
    assertThat(browser.texts("#values td:nth-child(3)")).hasSize(12).startsWith("80", "82");

    Point end = browser.placeIn("trend", 9, 70);
    browser.pointAt("trend", 6, 70).clickAndHold().moveToLocation(end.x, end.y).release().perform();
    click("Log");
    browser.driver().navigate().refresh();
    assertThat(browser.texts("#values td:nth-child(3)")).containsExactly("81", "80", "62", "61");
    assertThat(browser.find("#history-note").getText()).contains("Zoomed to 4 of 14 runs");
    assertThat(browser.texts("#history [aria-pressed=true]")).containsExactly("Log");
    assertThat(
            browser.list(
                "return echarts.getInstanceByDom(trend).getOption().series[0].data.map(y => y.toFixed(2))"))
        .startsWith("1.79");

    browser.driver().navigate().back();
    browser.driver().navigate().back();
    browser.find("#values tr:nth-child(12)");
    assertThat(browser.texts("#history [aria-pressed=true]")).containsExactly("Linear");
  }

  @Test
  void aLinkShowsTheSameRunsAfterTheNextNightsRebuild() throws IOException {
    Path page =
        series(
            write("growing", new MadeLake().series("case", 10, night -> 100 + night).content()),
            "case");
    browser.open(page, "timer=solve&from=2026-03-03&to=2026-03-05");
    browser.find("#compare select option[value='case/2']").click();
    String view = StringUtils.substringAfter(browser.driver().getCurrentUrl(), "#");
    List<String> before = browser.texts("#values tbody tr, #compare tbody tr");

    write(
        "growing",
        new MadeLake()
            .series("another", 9, night -> 1)
            .series("case", 11, night -> 100 + night)
            .content());
    browser.open(page, view);
    assertThat(browser.texts("#values tbody tr, #compare tbody tr")).hasSize(5).isEqualTo(before);
  }

  @Test
  void aStepHasADifferentialFlameGraphAndAnyTwoRunsCanBeCompared() throws IOException {
    browser.open(series(sample, ""), "");
    assertThat(browser.find(".step .flame [title^=solve]").getDomAttribute("title"))
        .contains("60 s → 80 s exclusive (+20 s, +33.3%)");
    assertThat(
            browser.list(
                "return [...document.querySelectorAll('.step .flame button')].slice(1).map(frame => frame.style.background)"))
        .containsExactly(
            "rgb(233, 237, 242)", "rgb(245, 162, 93)", "rgb(233, 237, 242)", "rgb(233, 237, 242)");
    assertThat(browser.texts("#compare tbody tr:nth-child(2) .figure"))
        .containsExactly("16", "–", "–", "only before");

    click("Compare a typical run of each side");
    assertThat(browser.texts("[data-table=comparison] tbody tr:nth-child(2) td"))
        .containsExactly(SAMPLE.solve(), "60", "80", "+20", "+33.3%");
    assertThat(browser.texts("#compare .flame button")).contains("main");
  }

  @Test
  void tooltipsGiveValuesToThePointerAndToTheKeyboard() throws IOException {
    browser.open(series(sample, ""), "");
    browser.pointAt("stack", 8, 50).perform();
    assertThat(browser.find("#stack .tip").getText()).contains("80 s", "All else", Sample.MARKUP);
    // A pointer that rests on a chart would take the tooltip back when the page scrolls.
    new Actions(browser.driver()).moveToLocation(0, 0).perform();
    browser.find("#trend").sendKeys(Keys.END, Keys.LEFT);
    assertThat(browser.find("#trend .tip").getText()).contains("partial", "Rank 3 has no file");
    browser.find("#trend").sendKeys(Keys.ENTER);
    assertThat(browser.find("#picked").getText()).contains("killed");

    browser.open(job(12), "");
    browser.find("#heat").sendKeys(Keys.HOME, Keys.RIGHT);
    assertThat(browser.find("#heat .tip").getText())
        .contains(SAMPLE.solve(), "Most, on rank 5", "100 s", "On node0" + Sample.MARKUP);
    browser.pointAt("sizes", 7, 1).perform();
    assertThat(browser.find("#sizes .tip").getText()).contains("Up to 1 KiB", "MPI_Send</", "2 s");
    browser.pointAt("peers", 1, 0).perform();
    assertThat(browser.find("#peers .tip").getText()).contains("Rank 0–7 with 8–15", "1 KiB");
    browser
        .driver()
        .findElements(By.cssSelector(".switch button, .legend input"))
        .forEach(WebElement::click);
    browser.find("#heat").sendKeys(Keys.ENTER);
    browser.find("#values table");

    browser.open(sample.resolve("index.html"), "");
    browser.find("#night-map").sendKeys(Keys.LEFT, Keys.LEFT, Keys.LEFT, Keys.LEFT, Keys.LEFT);
    assertThat(browser.find("#night-detail").getText())
        .endsWith("2026-03-09: +18.8% against the runs before");
    browser.find("#night-map").sendKeys(Keys.ENTER);
    assertThat(browser.find("#picked strong").getText()).isEqualTo(SAMPLE.job(9));
  }

  @Test
  void theChartsAndTheTablesOfAStudyFollowOneReading() {
    browser.open(sample.resolve("scaling.html"), "");
    browser.find(".chart + .chart").sendKeys(Keys.END);
    assertThat(browser.find(".chart + .chart .tip").getText())
        .contains("Scale 64", "62.5%", "solve</");
    assertThat(browser.texts("td.name")).contains(SAMPLE.solve());
    assertThat(browser.texts("section .notice")).isEmpty();

    click("As weak");
    browser.find(".chart + .chart").sendKeys(Keys.END);
    assertThat(browser.find(".chart + .chart .tip").getText()).contains("1000.0%");
    assertThat(browser.texts("section .notice")).containsExactly("Far above 100%" + Sample.MARKUP);
    assertThat(browser.texts("td.name")).contains(SAMPLE.job(12)).doesNotContain(SAMPLE.solve());
  }

  @Test
  void theFlameGraphZoomsInAndOut() {
    browser.open(job(12), "");
    int whole = browser.find("#flame").getSize().getWidth();
    assertThat(browser.find("#flame [title^=solve]").getSize().getWidth())
        .isBetween(whole * 79 / 100, whole * 81 / 100);

    browser.find("#flame [title^=solve]").sendKeys(Keys.ENTER);
    browser.driver().navigate().refresh();
    assertThat(browser.find("#flame [title^=solve]").getSize().getWidth()).isEqualTo(whole);
    assertThat(browser.texts("#flame button"))
        .contains(SAMPLE.solve())
        .doesNotContain("MPI_Wait()");

    browser.find("#flame [title^=main]").click();
    assertThat(browser.texts("#flame button")).contains("MPI_Wait()");
  }

  @Test
  void tablesSortByValueWithTheUnknownLastAndShowWhatTheFilterMatched() {
    browser.open(job(12), "");
    String names = "#timers td:first-child";
    assertThat(browser.texts(names))
        .hasSize(15)
        .doesNotHaveDuplicates()
        .doesNotContain(Sample.LONG_NAME);
    assertThat(browser.texts(names).get(3)).contains("bool");

    browser.find("#timers .more").click();
    browser.find("#timers th:last-child button").click();
    assertThat(browser.texts(names)).hasSize(30).startsWith("timer 29", "timer 28");

    WebElement min = browser.find("#timers th:nth-child(4) button");
    min.click();
    min.click();
    assertThat(browser.texts(names)).startsWith("timer 29").endsWith(SAMPLE.solve(), "timer 2");

    browser
        .find("#timers input")
        .sendKeys("STENCIL<std::pair<mesh::Cell<double,3>,mesh::Face bool");
    assertThat(browser.texts(names)).containsExactly(Sample.LONG_TWIN);
  }

  @Test
  void twoRunsAreComparedInTheirMetricsToo() throws IOException {
    MadeLake lake =
        new MadeLake()
            .series("case", 9, night -> 100)
            .metric("peak_memory", "MiB", night -> night < 9 ? 400 : 600);
    browser.open(series(write("metric", lake.content()), "case"));

    assertThat(browser.texts("[data-table=comparison-metrics] td"))
        .containsExactly("peak_memory (MiB)", "400", "600", "+200", "+50.0%");
  }

  @Test
  void theLastSeriesOfAFleetIsFoundAndOpened() {
    MadeLake lake = new MadeLake();
    for (int each = 1; each <= 250; each++) {
      lake.series("case" + each, 8, night -> 100);
    }

    browser.open(write("fleet", lake.content()).resolve("index.html"));
    assertThat(browser.texts("#series td.name")).hasSize(15);
    browser.find("#search input").sendKeys("case250");
    browser.find("#series tr:not([hidden]) a").click();
    browser.find("#trend canvas");
    assertThat(browser.find("h1").getText()).isEqualTo("case250");
  }

  @Test
  void theFilterAndItsRowsComeBackTogether() {
    Path report = write("incidents", MadeLake.ofIncidents().content());
    browser.open(report.resolve("index.html"), "series.sort=-Series");
    browser.find("#search input").sendKeys("glacier");
    browser.find("#series tr:not([hidden]) a").click();
    browser.find("#trend canvas");
    browser.driver().navigate().back();

    assertThat(browser.find("#search input").getDomProperty("value")).isEqualTo("glacier");
    assertThat(browser.texts("#series td.name"))
        .extracting(StringUtils::getDigits)
        .containsExactly("1024", "128", "16");

    click("All changes of 2026-03-20-slower");
    assertThat(browser.texts("#changes td.name"))
        .hasSize(3)
        .allMatch(name -> name.startsWith("glacier"));
  }
}
