package io.proflake.report;

import static io.proflake.report.page.MadeLake.with;
import static org.assertj.core.api.Assertions.assertThat;

import io.proflake.report.content.JobPageRows.Frame;
import io.proflake.report.content.ReportContent;
import io.proflake.report.content.ReportContent.Scaling;
import io.proflake.report.content.ReportLimits;
import io.proflake.report.content.ScalingRows.Study;
import io.proflake.report.page.MadeLake;
import io.proflake.report.page.RenderedSite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Each kind of page and of lake: wide and narrow, light and dark, and by axe-core's rules. */
class ReadabilityIT extends BrowserSuite {
  private static final String OVERFLOWING =
      "return [document.documentElement, ...document.querySelectorAll('.grid, td')].filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.outerHTML.slice(0, 200))";

  /** Each pair of texts on the chart that overlap. */
  private static final String OVERPRINTED =
      """
      const texts = echarts.getInstanceByDom(trend).getZr().storage.getDisplayList(true).filter(e => /%/.test(e.style.text ?? ''));
      const boxes = texts.map(text => { const box = text.getBoundingRect().clone(); box.applyTransform(text.transform); return box; });
      if (!texts.length) return ['no labels'];
      return boxes.flatMap((box, i) => boxes.slice(0, i).filter(other => box.intersect(other)).map(() => texts[i].style.text));
      """;

  @Test
  void everyKindOfPageFitsAndPassesAxe() throws IOException {
    Path incidents = write("incidents", MadeLake.ofIncidents().content());
    List<Path> pages =
        List.of(
            incidents.resolve("index.html"),
            incidents.resolve("changes.html"),
            sample.resolve("index.html"),
            series(sample, ""),
            job(12),
            sample.resolve("scaling.html"));

    SoftAssertions all = new SoftAssertions();
    for (Path page : pages) {
      for (int width : List.of(1280, 800, 390)) {
        browser.emulate(width, width == 390 ? "dark" : "light");
        browser.open(page, "run=2026-03-03");
        assertThat(browser.texts(".chart canvas")).hasSameSizeAs(browser.texts(".chart"));
        all.assertThat(browser.list(OVERFLOWING)).as("%s at %d", page, width).isEmpty();
        assertThat(browser.find("body").getCssValue("background-color"))
            .startsWith(width == 390 ? "rgba(17," : "rgba(245,");
        if (width != 800) {
          all.assertThat(browser.accessibilityFaults()).as("%s at %d", page, width).isEmpty();
        }
      }
    }

    all.assertAll();
  }

  @Test
  void narrowPagesKeepNamesApartAndLabelsClear() throws IOException {
    Path report = write("incidents", MadeLake.ofIncidents().content());
    for (int width : List.of(390, 800)) {
      browser.emulate(width, "light");
      browser.open(report.resolve("index.html"), "");
      assertThat(browser.texts("#series td.name"))
          .contains("glacier_model_with_a_long_name_np128_second_order");
      assertThat(
              browser.list(
                  "return Names.distinct(Page.data.nights.lines.map(line => line.name), 17)"))
          .doesNotHaveDuplicates()
          .anyMatch(label -> label.contains("np128"));

      browser.open(series(report, "restless"), "");
      assertThat(browser.list(OVERPRINTED)).isEmpty();
    }
  }

  @Test
  void steadyAcceptedAndUnconfirmedSeriesSayWhatTheyAre() throws IOException {
    Path report = write("incidents", MadeLake.ofIncidents().content());
    browser.open(series(report, "calm"), "");
    assertThat(browser.texts(".tile .value")).contains("steady", "0");
    assertThat(browser.texts(".step")).isEmpty();
    // Noise of 1% must not fill the chart.
    assertThat(
            browser.list(
                "const [low, high] = echarts.getInstanceByDom(trend).getModel().getComponent('yAxis').axis.scale.getExtent(); return [high - low >= 10]"))
        .containsExactly("true");

    browser.open(series(report, "known"), "");
    assertThat(browser.texts(".step .badge")).containsExactly("accepted slowdown");
    browser.open(series(report, "sudden"), "");
    assertThat(browser.find(".step").getText()).contains("unconfirmed slowdown", "the 1 run after");
  }

  @Test
  void anEmptyLakeSaysHowToFillIt() throws IOException {
    browser.open(write("empty", new MadeLake().content()).resolve("index.html"), "");

    assertThat(browser.find("main").getText()).contains("No jobs yet", "proflake nightly PATH");
    assertThat(browser.accessibilityFaults()).isEmpty();
  }

  @Test
  void theCapsOnPathsAndStudiesAreTold() {
    ReportContent content = SAMPLE.content();
    List<Frame> frames =
        IntStream.range(0, ReportLimits.PATHS)
            .mapToObj(
                path ->
                    new Frame(SAMPLE.job(12), 1, "f" + path, 1.0, 0.5, 0.5, false, false, false))
            .toList();
    List<Study> studies =
        IntStream.rangeClosed(0, ReportLimits.STUDIES)
            .boxed()
            .flatMap(
                number ->
                    content.scaling().studies().stream()
                        .map(study -> with(with(study, "study", "s" + number), "scales", 900)))
            .toList();
    Path report =
        write(
            "many",
            with(
                with(content, "details", with(content.details(), "frames", frames)),
                "scaling",
                new Scaling(studies, List.of())));

    browser.open(report.resolve(RenderedSite.jobFile(SAMPLE.job(12))), "");
    assertThat(String.join(" ", browser.texts("#paths .note")))
        .contains("83.3% of the run time", "the 200 heaviest call paths");
    browser.open(report.resolve("scaling.html"), "");
    assertThat(browser.texts("section")).hasSize(ReportLimits.STUDIES);
    assertThat(String.join(" ", browser.texts(".note")))
        .contains("the 20 studies with most scales", "3 of 900 scales");
  }

  @Test
  void eachCapIsToldWhereItCuts() throws IOException {
    browser.open(write("caps", MadeLake.ofCaps()).resolve("index.html"), "");
    assertThat(String.join(" ", browser.texts(".note")))
        .contains(
            "5 of 8 incidents that need",
            "80 of 81 series",
            "1,000 of 1,005 nights",
            "200 of 205 incidents",
            "81 of 900 series",
            "1 of 700 runs",
            "100 slowest hosts");
    browser.open(sample.resolveSibling("caps/changes.html"), "");
    assertThat(browser.find(".note").getText()).contains("210 of 5,008 changes");
    browser.open(series(sample.resolveSibling("caps"), "short79"), "");
    assertThat(browser.find(".tiles").getText()).contains("8 are shown");

    browser.open(job(12), "");
    assertThat(String.join(" ", browser.texts(".note")))
        .contains(
            "30 of 4,000 timers",
            "2 of 4,000 timers",
            "64 columns",
            "8 neighbouring ranks",
            "2 of 900 pairs",
            "1 of 900 rows",
            "1 of 900 events",
            "1 of 900 params");
    browser.open(series(sample, ""), "");
    assertThat(String.join(" ", browser.texts(".note")))
        .contains("2 of 900 timers", "lacks the call paths");
    browser.open(sample.resolve("scaling.html"), "");
    assertThat(String.join(" ", browser.texts(".note"))).contains("1 of 9 timers");
    browser.open(sample.resolve("index.html"), "");
    assertThat(browser.find("#problems .note").getText()).contains("2 of 901 problems");
  }
}
