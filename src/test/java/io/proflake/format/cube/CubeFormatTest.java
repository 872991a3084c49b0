package io.proflake.format.cube;

import static io.proflake.model.Table.CALLPATHS;
import static io.proflake.model.Table.COUNTERS;
import static io.proflake.model.Table.HOSTS;
import static io.proflake.model.Table.TIMERS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.proflake.format.Parsed;
import io.proflake.format.Problem;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CubeFormatTest {
  private static Parsed parse(byte[] bytes) {
    return Parsed.files(Map.of("profile.cubex", bytes));
  }

  private static byte[] edited(String from, String to) throws IOException {
    return MadeCubex.plain().anchor(MadeCubex.ANCHOR.replace(from, to)).bytes();
  }

  private static void assertRefused(byte[] bytes, String... message) {
    Parsed parsed = parse(bytes);
    assertThat(parsed.jobs()).isEmpty();
    assertThat(parsed.problems())
        .filteredOn(Problem::refused)
        .singleElement()
        .asString()
        .contains(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"cube/plain", "cube/compressed"})
  void placesValuesByEachMetricsOrderAndByLocationId(String fixture) {
    Parsed parsed = Parsed.fixture(fixture);

    assertThat(parsed.rows(TIMERS, "rank", 0, "thread", 0))
        .extracting("timer", "calls", "excl", "incl")
        .containsExactly(
            tuple("dye", 1.0, 30.0, 100.0),
            tuple("a<T>", 6.0, 18.0, 40.0),
            tuple("c", 3.0, 22.0, 30.0),
            tuple("b", 12.0, 28.0, 30.0),
            tuple("e", 6.0, 2.0, 2.0));
    assertThat(parsed.rows(CALLPATHS, "thread", 1))
        .extracting("path", "calls", "excl", "incl")
        .containsExactly(
            tuple(List.of("dye"), 0.0, 0.0, 8.0),
            tuple(List.of("dye", "a<T>"), 0.0, 0.0, 8.0),
            tuple(List.of("dye", "a<T>", "c"), 3.0, 8.0, 8.0));
    assertThat(parsed.rows(COUNTERS, "counter", "bytes_sent", "rank", 0))
        .extracting("timer", "excl", "incl")
        .containsExactly(
            tuple("dye", 0.0, 640.0), tuple("b", 0.0, 640.0), tuple("e", 640.0, 640.0));
    assertThat(parsed.row(COUNTERS, "rank", 1, "timer", "e")).containsEntry("excl", -1.0);
  }

  @Test
  void describesTheJobAndItsHosts() throws IOException {
    Parsed parsed = parse(new MadeCubex(ByteOrder.BIG_ENDIAN, true).bytes());

    assertThat(parsed.job())
        .containsEntry("app", "dye")
        .containsEntry("ranks", 2)
        .containsEntry("threads", 3)
        .containsEntry("wall_time", 100.0);
    assertThat(parsed.params()).containsEntry("Creator", "Score-P 8.0");
    assertThat(parsed.rows(HOSTS))
        .extracting("rank", "host")
        .containsExactly(tuple(0, "vat3"), tuple(1, "vat4"));
    assertThat(parse(edited("Score-P 8.0", "Score-P 5.0")).job()).containsEntry("app", null);
  }

  @Test
  void sumsATimeThatIsStoredExclusive() throws IOException {
    assertThat(parse(edited("INCLUSIVE", "EXCLUSIVE")).row(TIMERS, "rank", 1, "timer", "dye"))
        .containsEntry("excl", 50.0)
        .containsEntry("incl", 105.0);
  }

  @Test
  void leavesOutLocationsThatAreNotThreads() throws IOException {
    Parsed parsed = parse(edited("<rank>1</rank><type>thread", "<rank>1</rank><type>metric"));

    assertThat(parsed.rows(TIMERS)).extracting("thread").containsOnly(0);
  }

  @Test
  void readsInBatchesAProfileTooLargeToHold() throws IOException {
    int ranks = 2600;
    StringBuilder xml = new StringBuilder(StringUtils.substringBefore(MadeCubex.ANCHOR, "<cnode"));
    for (int id = 5; id < 5005; id++) {
      xml.append(
          "<region id='%1$d'><name>f%1$d</name></region><cnode calleeId='%1$d'/>".formatted(id));
    }

    xml.append("</program><system><systemtreenode>");
    for (int rank = 0; rank < ranks; rank++) {
      xml.append(
              "<locationgroup><rank>%1$d</rank><type>process</type><location Id='%1$d'>"
                  .formatted(rank))
          .append("<rank>0</rank><type>thread</type></location></locationgroup>");
    }

    MadeCubex made = MadeCubex.plain();
    made.members.clear();
    made.metric(7, new double[][] {IntStream.rangeClosed(1, ranks).asDoubleStream().toArray()}, 9);
    made.anchor(xml + "</systemtreenode></system></cube>");

    assertThat(parse(made.bytes()).rows(TIMERS, "timer", "f14"))
        .hasSize(ranks)
        .allSatisfy(row -> assertThat(row).containsEntry("incl", (Integer) row.get("rank") + 1.0));
  }

  @Test
  void knowsAProfileUnderAnyNameAndWithAWrongChecksum() throws IOException {
    byte[] bytes = MadeCubex.plain().bytes();
    bytes[150] ^= 1;

    assertThat(Parsed.files(Map.of("copy.bin", bytes)).job()).containsEntry("format", "cube");
  }

  @Test
  void leavesUnreadScalascasVersionOfTheSameRun() throws IOException {
    byte[] summary =
        edited("<uom>sec</uom>", "<metric id='20'><uniq_name>mpi</uniq_name></metric>");
    Parsed both =
        Parsed.files(Map.of("profile.cubex", MadeCubex.plain().bytes(), "summary.cubex", summary));

    assertThat(both.job()).containsEntry("wall_time", 100.0);
    assertThat(both.problems()).isEmpty();
    assertRefused(summary, "Scalasca's summary.cubex", "Bring the profile.cubex");
  }

  @Test
  void refusesOtherFormsByName() throws IOException {
    assertRefused(edited(">time<", ">other<"), "no metric called time");
    assertRefused(edited("DOUBLE", "TAU_ATOMIC"), "cube_tuple", "SCOREP_PROFILING_FORMAT=cube4");
    assertRefused(edited("OMP thread 1", "aggregated threads"), "thread_sum");
    assertRefused(edited("<uom>sec", "<uom>usec"), "expected time in sec, found usec");
    assertRefused("<?xml version=\"1.0\"?>\n<cube version=\"3.0\">".getBytes(UTF_8), "cube3to4");
  }

  @Test
  void refusesADamagedArchive() throws IOException {
    MadeCubex made = MadeCubex.plain();
    assertRefused(Arrays.copyOf(made.bytes(), 2048), "there is no anchor.xml");
    assertRefused(Arrays.copyOf(made.bytes(), 7000), "anchor.xml", "Was the job killed");
    assertRefused(
        edited("<location Id=\"2\"", "<location Id=\"1\""), "expected a location with Id 2");

    made.metric(8, new double[][] {{1, 2, 3}}, 7);
    assertRefused(made.bytes(), "each of 7 call nodes at most once, found 7");
    made.metric(8, new double[][] {{1, 2}}, 1);
    assertRefused(made.bytes(), "in 8.data: there are fewer values");
    made.members.remove("8.index");
    assertRefused(made.bytes(), "8.index of metric bytes_sent is missing");
  }
}
