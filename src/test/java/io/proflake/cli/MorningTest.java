package io.proflake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.proflake.Proflake;
import io.proflake.SmallWorkSuite;
import io.proflake.analysis.Shown;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A team's results as one table: an incident, a series that stopped, one that missed a night, and a
 * new one.
 */
class MorningTest extends SmallWorkSuite {
  private static final LocalDate FIRST = LocalDate.of(2026, 3, 1);
  private static final String INCIDENT = "2026-04-05-slower";

  private final StringBuilder table = new StringBuilder();

  @BeforeEach
  void startTable() {
    table.setLength(0);
    table.append("series,started_at,solver_commit,timer,parent,incl\n");
  }

  @Test
  void anIncidentIsToldOnceAndAcceptedWhole(@TempDir Path folder) throws IOException {
    series("small*", 0, 40, 35, 10);
    series("large", 0, 40, 35, 50);
    series("retired", 0, 20, 12, 30);
    series("missing", 0, 39, 99, 0);
    series("young", 37, 40, 99, 0);
    for (int night = 0; night < 40; night++) {
      String run = "offset," + FIRST.plusDays(night) + ",c" + night + ",";
      table.append(run + "total,,100\n" + run + "solve,total," + (night < 20 ? 60 : 70) + "\n");
    }

    Files.writeString(folder.resolve("results.csv"), table);
    Path lake = folder.resolve("lake");

    Ran morning =
        Ran.command(
            "nightly",
            "--lake",
            lake,
            "--fail-on-regression",
            "--output",
            "markdown",
            folder.resolve("results.csv"));

    assertThat(morning.code()).as(morning.err()).isEqualTo(4);
    assertThat(morning.out())
        .containsSubsequence(
            "2 incidents with 3 open regressions. New tonight: 1 incident. Of the regressions, 1 is only in single timers. 1 series did not run. Not counted: 1 in series that have stopped.",
            "### New regressions\n- " + INCIDENT + ": 2 series since 2026-04-05",
            "  - large: 50.0% slower (100 s -> 150 s, now 150 s)",
            "  - small\\*: 10.0% slower",
            "in solve (2 series)",
            "solver\\_commit c34 -> c35",
            "4 series judged, up to 2026-04-09; 1 too short to judge (under 8 runs); 1 stopped.",
            "missing (last on 2026-04-08)");

    JsonNode again =
        Ran.command("nightly", "--lake", lake, "--output", "json", folder.resolve("results.csv"))
            .json()
            .get(0);
    assertThat(again.at("/findings/0/shape").asText()).isEqualTo("step");
    assertThat(again.at("/findings/0/causes/0/timer").asText()).isEqualTo("solve");
    assertThat(again.at("/findings/0/causes/0/delta").asDouble()).isEqualTo(50);
    assertThat(
            Ran.command("accept", "--lake", lake, "small*/2026-04-05", "--min-change", "20%").err())
        .contains("No slowdown began with");
    assertThat(
            Ran.command("accept", "--lake", lake, INCIDENT, "--reason", "it's the new solver")
                .code())
        .isZero();
    assertThat(
            Shown.rows(
                Proflake.at(spark(), lake.toString()).table("changes"),
                "series, state, incident, reason"))
        .containsExactlyInAnyOrder(
            "small*|accepted|" + INCIDENT + "|it's the new solver",
            "large|accepted|" + INCIDENT + "|it's the new solver",
            "offset|open|2026-03-21-slower|null",
            "retired|stale|2026-03-13-slower|null");
  }

  @Test
  void anIncidentThatMoreSeriesJoinIsNotNewAgainAndLeadsLesserNews(@TempDir Path folder)
      throws IOException {
    series("early", 0, 4, 2, 37);
    assertThat(night(folder))
        .startsWith("No series has enough runs to be judged yet. 1 slowdown not yet confirmed.");

    startTable();
    series("early", 4, 8, 2, 37);
    assertThat(night(folder))
        .contains("1 incident with 1 open regression, new tonight", "New regressions");

    startTable();
    series("joining", 0, 9, 2, 50);
    series("lesser", 0, 9, 6, 15);
    assertThat(night(folder))
        .startsWith("2 incidents with 3 open regressions. New tonight: 1 incident.")
        .containsSubsequence(
            "Still open",
            "2026-03-03-slower: 2 series since 2026-03-03, 1 of them confirmed tonight",
            "New regressions",
            "lesser");
  }

  @Test
  void aSmallIncidentThatGrowsIsNotHiddenByWorseOnes(@TempDir Path folder) throws IOException {
    for (int each = 0; each < 4; each++) {
      series("case" + each, 0, 30, 12 + 4 * each, 10 + 20 * each);
    }

    assertThat(night(folder)).startsWith("4 incidents with 4 open regressions, new tonight.");

    startTable();
    series("joining", 0, 30, 12, 10);
    assertThat(night(folder))
        .startsWith("4 incidents with 5 open regressions, none new. 1 known incident grew tonight.")
        .containsSubsequence(
            "Still open (3 of 4",
            "case3",
            "2026-03-13-slower: 2 series since 2026-03-13, 1 of them confirmed tonight");
  }

  /** Adds the table to the lake as a file of its own, and returns the digest. */
  private String night(Path folder) throws IOException {
    Path results = Files.writeString(Files.createTempFile(folder, "results", ".csv"), table);
    return Ran.command("nightly", "--lake", folder.resolve("lake"), results).out();
  }

  private void series(String name, int from, int until, int slowFrom, int seconds) {
    for (int night = from; night < until; night++) {
      String run = name + "," + FIRST.plusDays(night) + ",c" + night + ",";
      int added = night < slowFrom ? 0 : seconds;
      table.append(
          run + "total,," + (100 + added) + "\n" + run + "solve,total," + (60 + added) + "\n");
    }
  }
}
