package io.proflake.format.table;

import static io.proflake.model.Table.TIMERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.proflake.format.Parsed;
import io.proflake.format.Problem;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableFormatTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "timer,calls,excl\nsolve,1200,1.5\nio,2,0.25\n",
        "timer,calls,excl (ms),unit\nsolve,1200,1500,msec\nio,2,250,ocean\n",
        "excl,note,timer,calls\n1.5,x,solve,1200\n0.25,,io,2\n",
        "  TIMER , Calls,EXCL \n solve , 1200,  1.5\nio\u00a0,2 ,.25\n",
        "timer\tcalls\texcl\nsolve\t1200\t1.5\nio\t2\t0.25\n",
        "timer\tcalls\texcl\nsolve\t1200\t1,5\nio\t2\t0,25\n",
        "sep=;\ntimer;calls;excl\nsolve;1.200;1,5\nio;2;0,25\n",
        "timer;calls;excl\nsolve;1 200;1,500\nio;2;0,250\n",
        "\"timer\",\"calls\",\"excl\"\n\"solve\",\"1,200\",\"1.5\"\n\"io\",\"2\",\"0.25\"\n",
        "\ufefftimer,calls,excl\r\nsolve,1200,1.5\r\nio,2,0.25",
        "timer,calls,excl\rsolve,1200,1.5\rio,2,0.25\r",
        "Plume, 5\" grid; \"timer\" is excl.\n\ntimer,calls,excl\n\nsolve,1200,1.5\n,,\n \nio,2,0.25\n",
        ",timer,calls,excl,\n0,solve,1200.0,15e-1,\n1,io,2.0,2.5E-1,\n",
        "timer,calls,excl\nsolve,1200,1.5\n# rank 1\ntimer,calls,excl\nio,2,0.25\n",
        "timer,calls,excl (ms),excl (%)\nsolve,1200,1500,86\nio,2,250,14\n",
        "timer,calls,Excl [µs]\nsolve,1200,\"1,500,000\"\nio,2,\"250,000\"\n",
        "timer,calls,excl\nsolve,1200,0.15D+01\nio,2,2.5d-1\n",
        "timer,calls,excl (ms),note\nsolve,1200,1500\nio,2,250,slow disk\n",
        "timer,calls,excl (ms),share\nsolve,1200,1500,86\nio,2,250,14\n",
        "calls,excl,timer,note\n1200,1.5,solve\n2,0.25,io,slow disk\n",
        "# timer,calls,excl\nsolve,1200,1.5\nio,2,0.25\n",
        "timer,calls,excl_ns\nsolve,1200,1500000000\nio,2,250000000\n",
        "timer,calls,excl (minutes)\nsolve,1200,0.025\nio,2,0.004166666666666667\n"
      })
  void howATableIsSavedDoesNotMatter(String text) {
    Parsed parsed = Parsed.text("timers.txt", text);

    assertThat(parsed.problems()).isEmpty();
    assertThat(parsed.rows(TIMERS))
        .map(
            row ->
                row.get("timer")
                    + " "
                    + row.get("calls")
                    + " "
                    + row.get("excl")
                    + " "
                    + row.get("incl"))
        .containsExactly("solve 1200.0 1.5 null", "io 2.0 0.25 null");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          timer,excl/a,2/b,"1,234"          | 3 | "1,234" under excl is ambiguous
          timer,excl/a,2.5/b,"1,234"        | 3 | ambiguous
          timer;excl/a;1.234                | 2 | ambiguous
          timer;excl/a;2,5/b;1.234          | 3 | ambiguous
          timer;excl/a;2,5/b;0.5/c;1,234    | 4 | ambiguous
          timer;calls;excl/a;1,234;5        | 2 | under calls is ambiguous
          timer,excl/a,1,5                  | 2 | expected 2 cells, as in the header, but found 3
          timer,excl,/a,1,5                 | 2 | but found 3
          timer,calls,excl,x/a,1,200,5/b,1,2 | 2 | 1,200 under calls is ambiguous
          timer,excl,x/a,2,/b,1,200.5,      | 3 | 1,200.5 under excl is ambiguous
          excl,timer,x/1,200,a/5,b          | 2 | 1,200 under excl is ambiguous
          timer,excl/a,2d                   | 2 | expected a number
          timer,calls,excl/a,5/b,1,2        | 2 | but found 2
          timer,excl/a,1.5 s                | 2 | expected a number under excl, found "1.5 s"
          timer,excl/a,1.2.3                | 2 | expected a number
          timer,excl/,1                     | 2 | this row has no timer
          job,timer,excl/,a,1               | 2 | this row has no job
          rank,timer,excl/all,a,1           | 2 | expected a whole number under rank
          rank;timer;excl/1.000;a;1         | 2 | expected a whole number under rank
          rank,timer,excl/2000000000,a,1    | 2 | limit of 100,000,000 ranks
          excl,timer/1,"a/2,b               | 2 | never closed
          excl,timer/1,"a"b"                | 2 | lone quote
          timer,excl,EXCL (ms)/a,1,1000     | 1 | two columns are headed excl
          timer,excl,Unit/a,1,s/b,250,ms    | 3 | this row's unit is ms
          Title/timer,excl (cycles)/a,1     | 2 | "excl (cycles)" gives no unit of time
          """)
  void whatCouldBeMisreadIsRefusedWithItsLine(String rows, long line, String message) {
    Parsed parsed = Parsed.text("timers.csv", rows.replace('/', '\n') + "\n");

    assertThat(parsed.jobs()).isEmpty();
    assertThat(parsed.problems())
        .singleElement()
        .matches(problem -> problem.refused() && problem.line() == line)
        .extracting(Problem::message)
        .asString()
        .contains(message);
  }

  @Test
  void aLaterNumberSettlesAnEarlierOne() {
    Parsed parsed = Parsed.text("t.csv", "timer;excl\na;1.234\nb;2.345,5\n");

    assertThat(column(parsed, "excl")).containsExactly(1234.0, 2345.5);
    assertThat(column(Parsed.text("t.csv", "timer;excl\na;1.234\nb;2.5\n"), "excl"))
        .containsExactly(1.234, 2.5);
  }

  @Test
  void ranksGiveTheRankCount() {
    Parsed parsed = Parsed.fixture("table/ranks");

    assertThat(parsed.job().get("ranks")).isEqualTo(2);
    assertThat(parsed.params()).containsKey("ranks_inferred");
    assertThat(parsed.row(TIMERS, "timer", "solve(a, b)", "rank", 1))
        .containsAllEntriesOf(Map.of("thread", 0, "calls", 400.0, "excl", 11.125, "incl", 11.125));
    assertThat(Parsed.text("t.csv", "rank,timer,excl\n1,a,1\n2,a,1\n").job().get("ranks"))
        .isEqualTo(2);
  }

  @Test
  void withNoRankColumnARowIsTheAverageRank() {
    Parsed parsed = Parsed.fixture("table/spreadsheet");

    assertThat(parsed.job().get("ranks")).isNull();
    assertThat(parsed.row(TIMERS, "timer", "Lösen"))
        .containsEntry("rank", null)
        .containsEntry("excl", 1.2505);
    assertThat(column(Parsed.text("t.csv", "thread,timer,excl\n3,a,1\n"), "rank"))
        .containsExactly(0);
  }

  @Test
  void eachValueOfAJobColumnIsAJob() {
    Parsed parsed = Parsed.fixture("table/jobs");

    assertThat(parsed.jobs()).hasSize(2);
    assertThat(parsed.row(TIMERS, "excl", 3.125).get("job"))
        .asString()
        .endsWith("nights.tsv#monday");
    assertThat(parsed.row(TIMERS, "excl", 44.25).get("job"))
        .asString()
        .endsWith("nights.tsv#tuesday");
  }

  @Test
  void aBadNumberCostsOnlyItsOwnJob() {
    Parsed parsed = Parsed.text("t.csv", "job,timer,excl\na,x,1\nb,x,2\na,y,oops\na,z,oops\n");

    assertThat(column(parsed, "excl")).containsExactly(2.0);
    assertThat(parsed.problems()).singleElement().asString().contains(":4: expected a number");
  }

  @Test
  void theTimersTableAsCsvIsReadBack() {
    Parsed parsed = Parsed.fixture("table/read-back");

    assertThat(parsed.problems()).isEmpty();
    assertThat(parsed.row(TIMERS, "timer", "-halo"))
        .containsEntry("rank", null)
        .containsEntry("thread", null)
        .containsAllEntriesOf(
            Map.of(
                "calls",
                12.5,
                "excl_min",
                1.0,
                "excl_max",
                1.5,
                "incl_min",
                2.25,
                "incl_max",
                2.75));
    assertThat(parsed.row(TIMERS, "rank", 0))
        .containsEntry("thread", 1)
        .containsEntry("excl", null);
  }

  @Test
  void aNameThatIsReadBackKeepsItsBlanks() {
    String header = "job,rank,timer,calls,excl,incl,thread,excl_min,excl_max,incl_min,incl_max\n";

    assertThat(column(Parsed.text("t.csv", header + "j,0,\" a \",1,1,1,0,,,,\n"), "timer"))
        .containsExactly(" a ");
  }

  @Test
  void onlyAnApostropheThatGuardsAFormulaIsTakenOff() {
    Parsed parsed =
        Parsed.text(
            "t.csv",
            "timer,excl\n'=a,1\n''+b,1\n'c',1\n\"'\td\",1\n\"'\re\",1\n\"f\n\"\"g\"\"\",1\n#h,1\n");

    assertThat(column(parsed, "timer"))
        .containsExactly("=a", "'+b", "'c'", "\td", "\re", "f\n\"g\"", "#h");
  }

  @Test
  void repeatedRowsAreAddedUpWithAWarning() {
    Parsed parsed = Parsed.text("t.csv", "step,timer,excl\n1,a,1\n2,a,2\n3,a,4\n");

    assertThat(column(parsed, "excl")).containsExactly(7.0);
    assertThat(parsed.problems()).singleElement().asString().contains(":3: \"a\" has several rows");
  }

  @Test
  void aRowOfTotalsIsLeftOutButATimerOfThatNameIsNot() {
    Parsed parsed = Parsed.text("t.csv", "timer,excl\na,1\nb,2\nTotal,3\n");

    assertThat(column(parsed, "timer")).containsExactly("a", "b");
    assertThat(parsed.problems()).singleElement().asString().contains("the sum of the rows above");
    assertThat(column(Parsed.text("t.csv", "timer,excl\na,1\nb,2\nTotal,0.5\n"), "timer"))
        .contains("Total");
  }

  @ParameterizedTest
  @ValueSource(strings = {"b,1", "\"b,1,2"})
  void aRowCutShortMakesTheJobPartial(String last) {
    Parsed parsed = Parsed.text("t.csv", "timer,excl,incl\na,1,2\n" + last);

    assertThat(parsed.job().get("status")).isEqualTo("partial");
    assertThat(column(parsed, "timer")).containsExactly("a");
  }

  @Test
  void aHeaderAloneIsAWarning() {
    assertThat(Parsed.text("t.csv", "timer,excl\n").problems())
        .singleElement()
        .asString()
        .contains("no rows under its header");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,excl\nsolve,1\n",
        "timer,included,exclusions\nsolve,1,2\n",
        "Write your timers like this:\n```\ntimer,excl\nsolve,1.5\n```\n",
        "def save(\n    timer, excl, incl,\n    out, mode, flags):\n",
        "timer, excl = read()\n"
      })
  void otherTablesAndTextArePassedOver(String text) {
    Parsed parsed = Parsed.text("notes.txt", text);

    assertThat(parsed.jobs()).isEmpty();
    assertThat(parsed.problems()).isEmpty();
  }

  @Test
  void aRowWithTooManyCellsIsRefusedByItsLimit() {
    assertThat(Parsed.text("t.csv", "timer,excl\na,1" + ",".repeat(10_000) + "\n").problems())
        .singleElement()
        .asString()
        .contains("cells in one row");
  }

  private static List<Object> column(Parsed parsed, String name) {
    return parsed.rows(TIMERS).stream().<Object>map(row -> row.get(name)).toList();
  }

  @Test
  void leavesOutEachRanksTotalThoughItIsRounded() {
    Parsed parsed =
        Parsed.text(
            "a.csv",
            "rank,timer,excl\n0,a,1\n0,b,2\n1,a,1.33\n1,b,2.66\n0,Total,3\n1,TOTAL:,4.00\n");

    assertThat(parsed.rows(TIMERS)).extracting("timer").containsExactly("a", "b", "a", "b");
    assertThat(parsed.problems()).singleElement().asString().contains(":6", "is left out");
  }

  @Test
  void readsHeadingsWithLineBreaksAndASpreadsheetsMissingValue() {
    Parsed parsed =
        Parsed.text("a.csv", "timer,\"excl\n(ms)\",incl,\"my\nnote\"\r\nmain,250,#N/A,x\r\n");

    assertThat(parsed.rows(TIMERS))
        .extracting("timer", "excl", "incl")
        .containsExactly(tuple("main", 0.25, null));
    assertThat(parsed.problems()).isEmpty();
  }
}
