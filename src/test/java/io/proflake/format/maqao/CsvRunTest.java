package io.proflake.format.maqao;

import static io.proflake.model.Table.CALLPATHS;
import static io.proflake.model.Table.JOBS;
import static io.proflake.model.Table.TIMERS;
import static org.assertj.core.api.Assertions.assertThat;

import io.proflake.format.Parsed;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CsvRunTest {
  private static final String FUNCTIONS = "shared/lprof_npsu_run_0/lprof_functions.csv";
  private static final String RELAX = "relax(int, double)";

  private final Map<String, String> files = Samples.files("csv");
  private final String functions = files.get(FUNCTIONS);

  @Test
  void theFilesOfARunAreOneJob() {
    files.put("shared/lprof_npsu_run_0/lprof_functions_cn01_500_501.csv", functions);
    Parsed parsed = Parsed.files(files);
    assertThat(parsed.job())
        .containsEntry("app", "wave")
        .containsEntry("wall_time", 10.75)
        .containsEntry("ranks", 1)
        .containsEntry("threads", 2)
        .containsEntry("started_at", Instant.parse("2026-03-04T05:00:00Z"));
    assertThat(parsed.params()).containsOnlyKeys("threads", "hostname", "maqao_version");
    assertThat(parsed.row(TIMERS, "timer", RELAX)).containsEntry("excl", 8.5);
    assertThat(parsed.row(CALLPATHS, "path", List.of(RELAX))).containsEntry("excl", 1.5);
    assertThat(parsed.row(CALLPATHS, "path", List.of(RELAX, "Loop 1 - wave")))
        .containsEntry("incl", 2.0);
    assertThat(parsed.problems()).isEmpty();
  }

  @Test
  void olderVersionsKeepTheirSettingsInLua() {
    files.put(
        "shared/lprof_npsu_run_1/lprof_functions.csv",
        "function_id;module;function_name;time_p;time_s;\n4;wave;relax;100;4;\n");
    files.put("shared/run_1/time.lua", "time = 4.5\nprofiled_time = 4\n");
    files.put("shared/run_1/config.lua", "-- executable = \"no\"\nexecutable = \"./old\"\n");
    assertThat(Parsed.files(files).row(JOBS, "job", "dumps#2"))
        .containsEntry("app", "old")
        .containsEntry("wall_time", 4.5)
        .containsEntry("ranks", null);
  }

  @Test
  void aSpreadsheetsCopyGivesTheSameTimers() {
    for (String text :
        List.of(
            functions.replaceAll("(\\d)\\.(\\d+;)", "$1,$2"),
            functions.replace(RELAX, '"' + RELAX + '"').replace(";\n", "\n").replace(';', ','),
            "Run of Monday;;\n;;\n" + functions.replace("time_s", "TIME_S") + ";;;\n",
            functions + "Total;;;100;10;;;;;\n",
            functions.replace(';', '\t').stripTrailing())) {
      Parsed parsed = Parsed.text("lprof_functions.csv", text);
      assertThat(parsed.rows(TIMERS))
          .as(text)
          .extracting(row -> row.get("timer") + "=" + row.get("excl"))
          .containsExactly(RELAX + "=8.5", "exp=1.5");
      assertThat(parsed.problems()).isEmpty();
    }
  }

  @Test
  void aRowCutShortIsLeftOut() {
    Parsed parsed = Parsed.text("copy.csv", functions.substring(0, functions.indexOf(".5;1.75")));
    assertThat(parsed.job()).containsEntry("status", "partial");
    assertThat(parsed.row(TIMERS)).containsEntry("timer", RELAX);
    assertThat(parsed.problems())
        .singleElement()
        .asString()
        .contains("copy.csv:3: the file ends inside a row");
  }

  @Test
  void wholeRowsLostAtTheEndShowInTheCoverage() {
    assertThat(
            Parsed.text("copy.csv", functions.substring(0, functions.indexOf("9;libm"))).problems())
        .singleElement()
        .asString()
        .contains("cover only 85% of the samples");
  }

  @Test
  void whatIsNoWholeRunIsRefusedWithTheFileToBring() {
    Map.of(
            Map.of("a.csv", functions.replace("8.5", "soon")),
            "a.csv:2: expected a number under inc_time_s",
            Map.of("a.csv", functions.replace("exp;", "exp;2;")),
            "a.csv:3: expected 9 cells",
            Map.of("a.csv", functions.replace("exp;", ";")),
            "a.csv:3: expected a name",
            Map.of("lprof_functions_cn01_500_501.csv", functions),
            "only one thread",
            Map.of("lprof_loops.csv", files.get(FUNCTIONS.replace("functions", "loops"))),
            "only loops")
        .forEach(
            (given, message) -> {
              Parsed parsed = Parsed.files(given);
              assertThat(parsed.jobs()).isEmpty();
              assertThat(parsed.problems())
                  .singleElement()
                  .asString()
                  .contains(message, "fcts_and_loops.html");
            });
  }
}
