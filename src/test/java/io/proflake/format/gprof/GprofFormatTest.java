package io.proflake.format.gprof;

import static io.proflake.model.Table.TIMERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.proflake.format.Parsed;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class GprofFormatTest {
  private static final String WEAVE = "Loom<int, 2>::weave(long, char)";
  private static final String GRAPH = "index % time    self  children    called     name\n";

  private static String gnu() throws IOException {
    return Files.readString(Parsed.fixturePath("gprof/gnu/loom.txt"));
  }

  private static String bsd() throws IOException {
    return Files.readString(Parsed.fixturePath("gprof/bsd/loom.prof"));
  }

  private static String upTo(String mark) throws IOException {
    return StringUtils.substringBefore(gnu(), mark);
  }

  @Test
  void joinsTheFlatProfileAndTheCallGraph() {
    Parsed parsed = Parsed.fixture("gprof/gnu");

    assertThat(parsed.job()).containsEntry("ranks", 1).containsEntry("status", "complete");
    assertThat(parsed.rows(TIMERS))
        .extracting("timer", "calls", "excl", "incl")
        .containsExactly(
            tuple(WEAVE, 40.0, 2.0, 2.0),
            tuple("over(int)", 5.0, 1.0, 1.0),
            tuple("under(int)", 4.0, 0.5, 0.5),
            tuple("main", null, 0.3, 3.8),
            tuple("mcount", null, 0.2, null));
  }

  @Test
  void readsBsdsOrderAndDropsItsIndexes() {
    assertThat(Parsed.fixture("gprof/bsd").rows(TIMERS))
        .extracting("timer", "calls", "incl")
        .containsExactly(
            tuple(".spin", 12.0, 1.5), tuple(".main", null, 2.0), tuple(".knot", 3.0, null));
  }

  @Test
  void readsObjectiveCMethods() throws IOException {
    assertThat(Parsed.text("a.txt", bsd().replace(".main", "-[Loom run:]")).rows(TIMERS))
        .extracting("timer", "excl", "incl")
        .containsExactly(
            tuple(".spin", 1.5, 1.5), tuple("-[Loom run:]", 0.5, 2.0), tuple(".knot", 0.0, null));
  }

  @Test
  void readsAnIndexThatLostItsBracket() throws IOException {
    Parsed parsed =
        Parsed.text("a.txt", bsd().replace("\n[2]   ", "\n[12345").replace("[2]", "[12345]"));

    assertThat(parsed.job()).containsEntry("status", "complete");
    assertThat(parsed.row(TIMERS, "timer", ".spin")).containsEntry("incl", 1.5);
  }

  @Test
  void readsFreeBsdsFlatProfile() {
    String flat =
        """
         time   seconds   seconds    calls  us/call  us/call  name
         60.0      3.000    3.000        0  100.00%           .mcount (31)
         30.0      4.500    1.500       12   125000   125000  spin [2]
         10.0      5.000    0.500        0   25.00%           main [1]
        """;

    assertThat(Parsed.text("a.txt", flat).rows(TIMERS))
        .extracting("timer", "calls", "excl")
        .containsExactly(
            tuple(".mcount", null, 3.0), tuple("spin", 12.0, 1.5), tuple("main", null, 0.5));
  }

  @Test
  void readsEitherTableAlone() throws IOException {
    Parsed flat = Parsed.text("p.txt", upTo("\f"));
    Parsed graph = Parsed.text("q.txt", gnu().substring(gnu().indexOf(GRAPH)));

    assertThat(flat.job()).containsEntry("status", "complete");
    assertThat(flat.row(TIMERS, "timer", WEAVE)).containsEntry("incl", null);
    assertThat(graph.job()).containsEntry("status", "complete");
    assertThat(graph.row(TIMERS, "timer", WEAVE))
        .containsEntry("calls", 40.0)
        .containsEntry("excl", 2.0);
  }

  @Test
  void readsAReportWhoseBlanksWereSqueezed() throws IOException {
    assertThat(Parsed.text("a.txt", gnu().replaceAll(" +", " ")).rows(TIMERS))
        .isEqualTo(Parsed.text("a.txt", gnu()).rows(TIMERS));
  }

  @Test
  void countsOnceTheTimeOfAFunctionCalledByItsNamesake() {
    String graph =
        """
        [1] 100.0 1.00 2.00 1 Loom::~Loom() [1]
                  2.00 0.00 1/1 Loom::~Loom() [2]
        -----
                  2.00 0.00 1/1 Loom::~Loom() [1]
        [2]  66.7 2.00 0.00 1 Loom::~Loom() [2]
        -----
        """;

    assertThat(Parsed.text("a.txt", GRAPH + graph).row(TIMERS))
        .containsEntry("calls", 2.0)
        .containsEntry("excl", 3.0)
        .containsEntry("incl", 3.0);
  }

  @Test
  void givesAJobForEachReportInALog() throws IOException {
    Parsed parsed = Parsed.text("run.log", "first\n" + gnu() + "second\n" + gnu() + "done\n");

    assertThat(parsed.jobs()).extracting("status").containsExactly("complete", "complete");
    assertThat(parsed.rows(TIMERS, "timer", "main", "incl", 3.8)).hasSize(2);
  }

  @Test
  void marksPartialAFlatProfileThatLacksTime() throws IOException {
    Parsed parsed = Parsed.text("a.txt", upTo("  0.12     0.12  under"));

    assertThat(parsed.job()).containsEntry("status", "partial");
    assertThat(parsed.rows(TIMERS)).extracting("timer").containsExactly(WEAVE, "over(int)");
    assertThat(Parsed.text("a.txt", upTo(" 12.50")).problems())
        .singleElement()
        .asString()
        .contains("a.txt:7: gprof's flat profile stops here");
  }

  @Test
  void marksPartialAGraphThatLacksACallee() throws IOException {
    assertThat(Parsed.text("a.txt", upTo("[5]     13.2")).problems())
        .singleElement()
        .asString()
        .contains("call graph stops here");
  }

  @Test
  void refusesAReportInAnotherUnit() throws IOException {
    Parsed parsed = Parsed.text("a.txt", gnu().replace("seconds   seconds", " cycles    cycles"));

    assertThat(parsed.jobs()).isEmpty();
    assertThat(parsed.problems()).singleElement().asString().contains("counts cycles, not seconds");
  }

  @Test
  void warnsOfAnEmptyReportButNotOfAMention() throws IOException {
    String heading = upTo(" 50.00");
    Parsed mention = Parsed.text("notes.md", heading + "\nand so on\n" + GRAPH);

    assertThat(mention.jobs()).isEmpty();
    assertThat(mention.problems()).isEmpty();
    assertThat(Parsed.text("a.txt", " no time accumulated\n" + heading).problems())
        .singleElement()
        .asString()
        .contains("lists no functions");
  }

  @Test
  void saysHowToTurnGmonOutIntoAReport() {
    assertThat(Parsed.text("gmon.out", "gmon\1" + "\0".repeat(60)).problems())
        .singleElement()
        .asString()
        .contains("gprof PROGRAM gmon.out > gprof.txt");
  }
}
