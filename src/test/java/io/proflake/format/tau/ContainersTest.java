package io.proflake.format.tau;

import static io.proflake.format.tau.Profiles.bytes;
import static io.proflake.format.tau.Profiles.text;
import static io.proflake.model.Table.CALLPATHS;
import static io.proflake.model.Table.COUNTERS;
import static io.proflake.model.Table.EVENTS;
import static io.proflake.model.Table.HOSTS;
import static io.proflake.model.Table.TIMERS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.proflake.format.Parsed;
import io.proflake.model.Table;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Merged XML, snapshots and packed files. The fixtures are all forms of one made-up run. */
class ContainersTest {
  private static final String MERGED = "tau/merged/tauprofile.xml";
  private static final String SUMMARY = "tau/summary-only/tauprofile.xml";
  private static final String PACKED = "tau/packed/ripple.ppk";

  @ParameterizedTest
  @ValueSource(strings = {"merged", "snapshots", "packed"})
  void everyContainerGivesWhatTheTextFilesGive(String form) {
    Parsed text = Parsed.fixture("tau/two-ranks");
    Parsed other = Parsed.fixture("tau/" + form);

    for (Table table : List.of(TIMERS, CALLPATHS, EVENTS, HOSTS)) {
      assertThat(withoutJob(other, table))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(withoutJob(text, table));
    }

    for (String fact : List.of("app", "started_at", "wall_time", "ranks", "status", "params")) {
      assertThat(other.job()).containsEntry(fact, text.job().get(fact));
    }
  }

  @Test
  void aPackedFilesOtherMetricsAreCounters() {
    assertThat(withoutJob(Parsed.fixture(PACKED), COUNTERS))
        .hasSize(6)
        .isEqualTo(withoutJob(Parsed.fixture("tau/two-metrics"), COUNTERS));
  }

  @Test
  void statisticsAloneGiveTheAverageRank() {
    Parsed parsed = Parsed.fixture(SUMMARY);

    assertThat(parsed.job())
        .containsEntry("ranks", 2)
        .containsEntry("wall_time", 8.00025)
        .containsEntry("detail", "summary")
        .containsEntry("status", "complete");
    assertThat(parsed.params()).containsEntry("ranks_inferred", "true");
    assertThat(parsed.row(TIMERS, "timer", "MPI_Allreduce()"))
        .containsEntry("rank", null)
        .containsEntry("excl", 2.0)
        .containsEntry("excl_min", 1.5)
        .containsEntry("incl_max", 2.5);
  }

  @Test
  void timersThatAreAddedUpHaveNoExtremes() throws IOException {
    Parsed parsed =
        Parsed.text(
            "s.xml", text(SUMMARY).replace("MPI_Allreduce()", ".TAU application [THROTTLED]"));

    assertThat(parsed.row(TIMERS, "timer", ".TAU application"))
        .containsEntry("calls", 41.0)
        .containsEntry("excl_min", null);
  }

  @Test
  void strayBytesBetweenBlocksAndControlCodesAreDiscarded() throws IOException {
    String xml =
        text(MERGED)
            .replace("\0", "<&\u00ff")
            .replace("--steps", "\u0001<![CDATA[</profile_xml>]]>");
    Parsed parsed = Parsed.files(Map.of("m.xml", xml.getBytes(ISO_8859_1)));

    assertThat(parsed.problems()).isEmpty();
    assertThat(parsed.params()).containsEntry("Command Line", "./ripple  </profile_xml> 20");
  }

  @Test
  void aCutXmlFileKeepsItsWholeThreads() throws IOException {
    String xml = text(MERGED);
    Parsed parsed = Parsed.text("m.xml", xml.substring(0, xml.indexOf("1500000") + 3));

    assertThat(parsed.job()).containsEntry("status", "partial");
    assertThat(parsed.rows(TIMERS)).extracting(row -> row.get("rank")).containsExactly(1, 1, 1);
    assertThat(parsed.problems().get(0).message())
        .startsWith("the XML ends before its closing tags");
  }

  @Test
  void twoRunsInOneXmlFileAreNotAddedUp() throws IOException {
    Parsed parsed = Parsed.text("m.xml", text(MERGED).repeat(2));

    assertThat(parsed.rows(TIMERS)).hasSize(6);
    assertThat(parsed.problems())
        .singleElement()
        .asString()
        .contains("rank 1 has a second profile");
  }

  @Test
  void anUndefinedTimerIsNamedWithItsLine() throws IOException {
    String xml = text(MERGED).replace("\n2 40 0 2500000", "\n9 40 0 2500000");
    long line = xml.substring(0, xml.indexOf("9 40 0")).lines().count() + 1;

    assertThat(Parsed.text("m.xml", xml).problems())
        .singleElement()
        .asString()
        .contains("m.xml:" + line + ": expected an id from <definitions>, found 9");
  }

  @Test
  void aCutPackedFileKeepsItsWholeThreadsAndAllItsRanks() throws IOException {
    byte[] plain = unpacked();
    Parsed parsed = Parsed.files(Map.of("r.ppk", Arrays.copyOf(plain, plain.length - 3)));

    assertThat(parsed.job()).containsEntry("status", "partial").containsEntry("ranks", 2);
    assertThat(parsed.rows(TIMERS)).extracting(row -> row.get("rank")).containsExactly(0, 0, 0);
  }

  @Test
  void aPackedFileOfANewerVersionOrWithAWrongChecksumIsRefused() throws IOException {
    byte[] newer = unpacked();
    newer[13] = 3;
    byte[] damaged = bytes(PACKED);
    damaged[damaged.length - 6]++;
    Parsed parsed = Parsed.files(Map.of("a.ppk", newer, "b.ppk", damaged));

    assertThat(parsed.jobs()).isEmpty();
    assertThat(parsed.problems())
        .hasSize(2)
        .first()
        .asString()
        .contains("needs a reader of version 3");
  }

  @Test
  void theBestWholeFormOfARunIsItsOneJob() throws IOException {
    Map<String, Object> files =
        new HashMap<>(
            Map.of(
                "s.xml",
                text(SUMMARY),
                "r.ppk",
                bytes(PACKED),
                "m.xml",
                text(MERGED),
                "profile.0.0.0",
                text("tau/two-ranks/profile.0.0.0"),
                "profile.1.0.0",
                text("tau/two-ranks/profile.1.0.0")));
    assertThat(Parsed.files(files).job()).containsEntry("job", "dumps");

    files.put("profile.1.0.0", "");
    for (String best : List.of("m.xml", "r.ppk", "s.xml")) {
      assertThat(Parsed.files(files).job()).containsEntry("job", "dumps/" + best);
      files.remove(best);
    }
  }

  @Test
  void anotherRunInTheSameFolderIsAnotherJob() throws IOException {
    assertThat(
            Parsed.files(
                    Map.of(
                        "r.ppk", bytes(PACKED), "m.xml", text(MERGED).replace("000123", "000124")))
                .jobs())
        .hasSize(2);
  }

  private static byte[] unpacked() throws IOException {
    try (GZIPInputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes(PACKED)))) {
      return in.readAllBytes();
    }
  }

  private static List<Map<String, Object>> withoutJob(Parsed parsed, Table table) {
    List<Map<String, Object>> rows = parsed.rows(table);
    rows.forEach(row -> row.remove("job"));
    return rows;
  }
}
