package io.proflake.format.maqao;

import io.proflake.format.DumpException;
import io.proflake.format.Html;
import io.proflake.format.Limits;
import io.proflake.format.Numbers;
import io.proflake.model.Sink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** The page's tree of functions and loops. Columns go by heading: every version moves them. */
final class FunctionTable {
  private static final String THREADS = "Nb Threads";

  // "Inclusive" means with its loops, not with its callees. A * stands for a blank and the run.
  private static final List<String> TIME =
      List.of("Inclusive Time w.r.t. Wall Time* (s)", "Time w.r.t. Wall Time* (s)", "Time* (s)");
  private static final List<String> LOOP_TIME =
      List.of("Exclusive Time w.r.t. Wall Time* (s)", "Time w.r.t. Wall Time* (s)", "Time* (s)");
  private static final List<String> COVERAGE = List.of("Inclusive Coverage* (%)", "Coverage* (%)");
  private static final List<String> MAX_TIME =
      List.of("Max Inclusive Time Over Threads* (s)", "Max Time Over Threads* (s)");
  private static final Pattern ARROW = Pattern.compile("^[\u25ba\u25bc\u25cb] ?");
  private static final Pattern UNKNOWN = Pattern.compile("(?i)|NA|N/A|-?nan|-?inf");

  /** The id {@code _tr_9_3} is a function's, and {@code _tr_9_3_1} that of a loop in it. */
  private record Row(String id, String parent, boolean loop, List<String> cells) {}

  private final List<String> headings;
  private final Map<String, List<Integer>> columns = new HashMap<>();
  private final List<String> runNames = new ArrayList<>();
  private final List<Integer> repeats = new ArrayList<>();
  private final List<Row> rows = new ArrayList<>();

  private FunctionTable(List<Element> tableRows) throws DumpException {
    this.headings = Html.cells(tableRows.get(0));
    for (int column = 0; column < headings.size(); column++) {
      String heading = headings.get(column);
      List<Integer> same = columns.computeIfAbsent(heading, unused -> new ArrayList<>());
      if (heading.equals(THREADS) || heading.startsWith(THREADS + " ")) {
        runNames.add(heading.substring(THREADS.length()).strip());
        repeats.add(same.size());
      }

      same.add(column);
    }

    for (Element row : tableRows) {
      if (row.id().startsWith("_tr_")) {
        add(row);
      }
    }
  }

  static FunctionTable find(Document page) throws DumpException {
    for (Element table : page.select("table[id^=_treed_table_], table[id^=_tree_table_]")) {
      List<Element> rows = table.getElementsByTag("tr");
      if (!rows.isEmpty() && Html.cells(rows.get(0)).contains("Module")) {
        FunctionTable functions = new FunctionTable(rows);
        if (functions.runNames.isEmpty()) {
          throw functions.unknownHeadings(THREADS);
        }

        Limits.RUNS.check(functions.runNames.size(), 0);
        return functions;
      }
    }

    throw new DumpException(
        0,
        "expected MAQAO's table of functions and loops in this page. Bring the page as ONE View"
            + " wrote it, or "
            + ExperimentFolder.FUNCTIONS);
  }

  List<String> runNames() {
    return runNames;
  }

  FunctionProfile profile(int run) throws DumpException {
    int time = column(TIME, run);
    int loopTime = column(LOOP_TIME, run);
    int coverage = column(COVERAGE, run);
    int maxTime = column(MAX_TIME, run);
    int threads = column(List.of(THREADS + "*"), run);
    int gflops = column(List.of("GFLOPS*"), run);
    if (time < 0 || loopTime < 0) {
      throw unknownHeadings("Time w.r.t. Wall Time");
    }

    FunctionProfile profile = new FunctionProfile();
    Map<String, FunctionProfile.Node> nodes = new HashMap<>();
    for (Row row : rows) {
      String name = row.cells.get(0);
      double threadCount = number(row, threads);
      FunctionProfile.Node parent = nodes.get(row.parent);
      if (parent != null) {
        double seconds = number(row, loopTime);
        boolean neverRan = threadCount == 0 && Double.isNaN(seconds);
        nodes.put(row.id, parent.loop(name, neverRan ? 0 : seconds));
      } else if (!row.loop && threadCount != 0) {
        FunctionProfile.Function function =
            new FunctionProfile.Function(
                number(row, time),
                number(row, coverage),
                threadCount,
                number(row, maxTime),
                number(row, gflops));
        if (!Double.isNaN(threadCount) || !Double.isNaN(function.seconds())) {
          nodes.put(row.id, profile.function(name, function));
        }
      }
    }

    return profile;
  }

  private void add(Element row) throws DumpException {
    row.select(".span_expand").remove();
    List<String> cells = new ArrayList<>(Html.cells(row));
    if (cells.size() != headings.size()) {
      throw new DumpException(
          0,
          "expected %s cells in the row %s of MAQAO's table, but found %s. Bring %s"
              .formatted(headings.size(), row.id(), cells.size(), ExperimentFolder.FUNCTIONS));
    }

    String id = row.id();
    long depth = id.chars().filter(c -> c == '_').count() - 3;
    Limits.DEPTH.check(depth, 0);
    String name = ARROW.matcher(cells.get(0)).replaceFirst("");
    cells.set(0, depth > 0 ? name.replaceFirst(" \\[\\.\\.\\.]$", "") : name);
    rows.add(new Row(id, id.substring(0, id.lastIndexOf('_')), depth > 0, cells));
  }

  /** The first of these headings that the run has, or -1. Two runs may share a name. */
  private int column(List<String> forms, int run) {
    String name = runNames.get(run);
    for (String form : forms) {
      List<Integer> same = columns.get(form.replace("*", name.isEmpty() ? "" : " " + name));
      if (same != null && repeats.get(run) < same.size()) {
        return same.get(repeats.get(run));
      }
    }

    return -1;
  }

  private double number(Row row, int column) throws DumpException {
    if (column < 0) {
      return Sink.UNKNOWN;
    }

    String cell = row.cells.get(column);
    double value = Numbers.parse(cell);
    if (Double.isNaN(value) && !UNKNOWN.matcher(cell).matches()) {
      throw new DumpException(
          0,
          "expected a number under \"%s\" for %s, but found \"%s\". Bring %s"
              .formatted(headings.get(column), row.cells.get(0), cell, ExperimentFolder.FUNCTIONS));
    }

    return value;
  }

  private DumpException unknownHeadings(String wanted) {
    return new DumpException(
        0,
        "expected a column \"%s\" for each run of MAQAO's table. Bring %s. The headings are: %s"
            .formatted(wanted, ExperimentFolder.FUNCTIONS, String.join(" | ", headings)));
  }
}
