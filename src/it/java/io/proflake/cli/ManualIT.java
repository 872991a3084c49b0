package io.proflake.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.proflake.Proflake;
import io.proflake.SmallWorkSuite;
import io.proflake.analysis.Analyses;
import io.proflake.cli.command.Commands;
import io.proflake.cli.command.ExitCode;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Runs what the manual shows, on the one lake that the README's first command makes. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ManualIT extends SmallWorkSuite {
  /** A placeholder, a variable, an absolute path, a URI or a catalog: the reader's own things. */
  private static final Pattern READERS_OWN =
      Pattern.compile("(?s)\\[?[A-Z_=]{3,}[.\\]]*|.*\\$.*|[/~].*|.*`/.*|.*://.*|catalog:.*");

  private static final List<String> READING_DUMPS = List.of("peek", "ingest", "nightly");
  private static final List<String> CHANGING = List.of("nightly", "accept", "ingest", "forget");

  private final Path project = Manual.project();
  private final List<ManualPage> pages = Manual.pages();
  private Path scratch;
  private List<String> firstCommand;
  private String firstOutput;

  @BeforeAll
  void runTheFirstCommand(@TempDir Path folder) {
    scratch = folder;
    firstCommand = page("README.md").commands().get(0);
    firstOutput = run(firstCommand);
  }

  @AfterAll
  void dropViews() {
    spark()
        .sql("show views")
        .where("isTemporary")
        .collectAsList()
        .forEach(view -> spark().catalog().dropTempView(view.getString(1)));
  }

  @Test
  void theReadmeShowsWhatItsFirstCommandPrints() {
    assertThat(firstCommand).containsExactly("nightly", "examples");
    // A terminal wraps the lines, and the README leaves out some in the middle.
    String[] shown =
        StringUtils.normalizeSpace(page("README.md").code("text").get(0)).split(" \\.\\.\\. ");
    assertThat(StringUtils.normalizeSpace(firstOutput)).startsWith(shown[0]).endsWith(shown[1]);
  }

  @Test
  @Order(1)
  void theTablesHaveTheColumnsAndTypesThatThePageLists() {
    Proflake lake = Proflake.at(spark(), scratch.resolve("lake").toString());
    for (String table : Analyses.names()) {
      String section =
          page("docs/tables.md").text().split("\n### " + table + "\n")[1].split("\n#")[0];
      List<String> listed =
          Pattern.compile("(?m)^\\| (`.*?`) \\| (\\S+) \\|")
              .matcher(section)
              .results()
              .flatMap(
                  row ->
                      Stream.of(row.group(1).replace("`", "").split(", "))
                          .map(name -> name + " " + row.group(2)))
              .toList();

      assertThat(
              Arrays.stream(lake.table(table).schema().fields())
                  .map(field -> field.name() + " " + field.dataType().simpleString()))
          .as(table)
          .containsExactlyElementsOf(listed);
    }
  }

  @TestFactory
  @Order(2)
  Stream<DynamicTest> everyQueryGivesRows() {
    return pages.stream()
        .flatMap(page -> page.code("sql").stream())
        .map(
            sql ->
                dynamicTest(
                    sql,
                    () ->
                        assertThat(run(List.of("sql", "--output", "json", sql)))
                            .as(sql)
                            .startsWith("{")));
  }

  /**
   * Those that change the lake come last, so that the others need derive nothing again. A guide
   * with its own lake keeps its order.
   */
  @TestFactory
  @Order(3)
  Stream<DynamicTest> everyCommandRuns() {
    Stream<List<String>> suggested =
        Pattern.compile("`([a-z]+(?: [^`]*)?)`")
            .matcher(page("examples/README.md").text())
            .results()
            .map(code -> ManualPage.words(code.group(1)))
            .filter(words -> Commands.NAMES.contains(words.get(0)));

    return Stream.concat(suggested, pages.stream().flatMap(page -> page.commands().stream()))
        .distinct()
        .filter(words -> !words.equals(firstCommand) && canRun(words))
        .sorted(
            Comparator.comparing(
                words -> words.contains("centre") ? -1 : CHANGING.indexOf(words.get(0))))
        .map(
            words ->
                dynamicTest(
                    String.join(" ", words),
                    () -> assertThat(run(words)).as("%s", words).isNotBlank()));
  }

  private static boolean canRun(List<String> words) {
    // CompareTest runs the manual's comparison of dumps, on the folders that the page makes.
    boolean comparesDumps =
        (words.get(0).equals("compare") && !words.contains("--lake"))
            || words.contains("main-lake");
    return !comparesDumps && words.stream().noneMatch(READERS_OWN.asMatchPredicate());
  }

  /** Runs a command as if from the checkout, but writes only to the scratch folder. */
  private String run(List<String> words) {
    List<String> args = new ArrayList<>();
    for (String word : words) {
      String before = args.isEmpty() ? "" : args.get(args.size() - 1);
      if (before.matches("(--)?report|--lake")) {
        args.add(scratch.resolve(word).toString());
      } else if (READING_DUMPS.contains(words.get(0)) && word.startsWith("examples")) {
        args.add(project.resolve(word).toString());
      } else {
        args.add(word.replace("path 'examples", "path '" + project.resolve("examples")));
      }
    }

    if (Commands.NAMES.contains(words.get(0))
        && !words.get(0).equals("peek")
        && !words.contains("--lake")) {
      args.addAll(1, List.of("--lake", scratch.resolve("lake").toString()));
    }

    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int code = Main.run(args.toArray(String[]::new), out, err);

    // The examples have an open regression.
    assertThat(code)
        .as("%s: %s", words, err.toString(UTF_8))
        .isEqualTo(words.contains("--fail-on-regression") ? ExitCode.REGRESSION : ExitCode.DONE);
    return out.toString(UTF_8).replace(project + "/", "").replace(scratch + "/", "");
  }

  private ManualPage page(String name) {
    return ManualPage.of(project.resolve(name));
  }
}
