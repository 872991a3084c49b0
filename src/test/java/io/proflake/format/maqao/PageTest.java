package io.proflake.format.maqao;

import static io.proflake.model.Table.CALLPATHS;
import static io.proflake.model.Table.COUNTERS;
import static io.proflake.model.Table.JOBS;
import static io.proflake.model.Table.TIMERS;
import static org.assertj.core.api.Assertions.assertThat;

import io.proflake.format.Parsed;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PageTest {
  private static final String PAGE = "RESULTS/wave_one_html/fcts_and_loops.html";
  private static final String ADVANCE = "advance<double>";

  private final Map<String, String> files = Samples.files("scalability");
  private final String page = files.get(PAGE);

  @Test
  void eachRunIsAJobInASeriesOfItsOwn() {
    Parsed parsed = Parsed.files(files);
    assertThat(parsed.jobs()).extracting(job -> job.get("wall_time")).containsExactly(41.5, 10.25);
    assertThat(parsed.jobs()).extracting(job -> job.get("series")).doesNotHaveDuplicates();
    assertThat(parsed.row(JOBS, "job", "dumps#2"))
        .containsEntry("app", "wave")
        .containsEntry("ranks", 2)
        .containsEntry("threads", 9)
        .containsEntry("started_at", Instant.parse("2026-03-04T06:00:00Z"))
        .containsEntry(
            "params",
            Map.of(
                "run_name",
                "2 x 4",
                "threads",
                "9",
                "hostname",
                "cn01",
                "maqao_version",
                "2.15.5",
                "compilation_options",
                "wave: GNU 12.2.0 -O3"));
    assertThat(parsed.problems()).isEmpty();
  }

  @Test
  void functionsAreTimersAndOneNameIsOneTimer() {
    Parsed parsed = Parsed.files(files);
    assertThat(parsed.row(TIMERS, "job", "dumps#1", "timer", ADVANCE))
        .containsEntry("excl", 36.0)
        .containsEntry("incl", null)
        .containsEntry("excl_max", null);
    assertThat(parsed.row(TIMERS, "job", "dumps#2", "timer", "memset")).containsEntry("excl", 2.0);
    assertThat(parsed.rows(COUNTERS, "job", "dumps#2", "timer", "memset"))
        .extracting(row -> row.get("counter") + "=" + row.get("excl"))
        .containsExactly("coverage_pct=20.0", "threads=6.0", "max_thread_time=1.7");
    assertThat(parsed.row(COUNTERS, "job", "dumps#2", "counter", "GFLOPS"))
        .containsEntry("excl", 9.0);
  }

  @Test
  void loopsNestAndAFunctionThatDidNotRunHasNoRows() {
    Parsed parsed = Parsed.files(files);
    assertThat(parsed.rows(CALLPATHS, "job", "dumps#1")).hasSize(4);
    assertThat(parsed.row(CALLPATHS, "job", "dumps#1", "path", List.of(ADVANCE)))
        .containsEntry("excl", 4.0);
    assertThat(
            parsed.row(
                CALLPATHS,
                "job",
                "dumps#1",
                "path",
                List.of(ADVANCE, "Loop 3 - wave.c:10-40 - wave")))
        .containsEntry("excl", 2.0)
        .containsEntry("incl", 32.0);
    assertThat(parsed.row(TIMERS, "timer", "spin")).containsEntry("job", "dumps#2");
  }

  @Test
  void inclusiveMeansWithLoops() {
    Parsed parsed = Parsed.fixture("maqao/inclusive");
    assertThat(parsed.row(TIMERS, "timer", "exp")).containsEntry("excl", 2.0);
    assertThat(parsed.row(CALLPATHS, "timer", "relax"))
        .containsEntry("excl", 1.0)
        .containsEntry("incl", 8.0);
    assertThat(parsed.job())
        .containsEntry("threads", 4)
        .containsEntry("started_at", Instant.parse("2026-03-04T05:00:00Z"));
    assertThat(parsed.params())
        .containsEntry("maqao_version", "2.21.0")
        .doesNotContainKey("compilation_options");
  }

  @Test
  void aPageAloneUnderAnyNameGivesWhatItKnows() {
    for (String name : List.of("fcts_and_loops.html", "saved.htm")) {
      assertThat(Parsed.text(name, page).row(JOBS, "threads", 8))
          .containsEntry("ranks", 2)
          .containsEntry("app", null)
          .containsEntry("wall_time", null);
    }
  }

  @Test
  void runsOfOneNameKeepTheirOwnColumns() {
    assertThat(Parsed.text("p.html", page.replace("2 x 4", "base")).rows(TIMERS, "timer", ADVANCE))
        .extracting(row -> row.get("excl"))
        .containsExactly(36.0, 6.0);
  }

  @Test
  void thePageHidesTheCsvFilesUnlessItIsDamaged() {
    files.putAll(Samples.files("csv"));
    assertThat(Parsed.files(files).jobs())
        .extracting(job -> job.get("wall_time"))
        .containsExactly(41.5, 10.25);

    files.put(PAGE, page.substring(0, page.length() / 2));
    Parsed parsed = Parsed.files(files);
    assertThat(parsed.job()).containsEntry("wall_time", 10.75);
    assertThat(parsed.problems())
        .singleElement()
        .asString()
        .contains("fcts_and_loops.html: MAQAO's page ends before");
  }

  @Test
  void aTableThatCannotBeUnderstoodIsRefusedWhole() {
    Map.of(
            page.replace("w.r.t.", "vs"), "The headings are: Name | Module",
            page.replace("<td>6</td>", "<td>6s</td>"), "but found \"6s\"",
            page.replace("<td>36</td>", ""), "expected 12 cells")
        .forEach(
            (text, message) -> {
              Parsed parsed = Parsed.text("p.html", text);
              assertThat(parsed.jobs()).isEmpty();
              assertThat(parsed.problems())
                  .singleElement()
                  .asString()
                  .contains(message, "lprof_functions.csv");
            });
  }
}
