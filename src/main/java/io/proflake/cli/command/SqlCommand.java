package io.proflake.cli.command;

import io.proflake.Proflake;
import io.proflake.ProflakeException;
import io.proflake.cli.print.Console;
import io.proflake.cli.print.DataFrameSheets;
import io.proflake.cli.print.NumberStyle;
import io.proflake.cli.print.Sheet;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    description = {
      "Run Spark SQL over the lake's tables.",
      "With no QUERY and no file, statements come from standard input. 'show tables' lists the tables, and 'describe timers' a table's columns."
    },
    footer = "  proflake sql \"select app, count(*) from jobs group by app\"")
final class SqlCommand extends LakeAction {
  private static final Pattern READS_TABLE = Pattern.compile("(?i)\\bfrom\\s+\\w+\\b(?!\\()");

  /** A view with USING, or a path as a table's name, needs no lake. */
  private static final Pattern READS_FILES = Pattern.compile("(?i)\\busing\\s+\\w|\\.`");

  @Parameters(
      arity = "0..1",
      paramLabel = "QUERY",
      description = "One statement, or several with semicolons between.")
  @Nullable String query;

  @Option(
      names = {"-f", "--file"},
      order = 1,
      paramLabel = "FILE",
      description = "Run the statements in this file. The first that fails ends the run.")
  @Nullable Path file;

  @Mixin OutputOption output = new OutputOption();

  @Spec @Nullable CommandSpec spec;

  private boolean printed;
  private boolean readsFiles;

  @Override
  void prepare() {
    if (query != null && file != null) {
      throw new ParameterException(
          Objects.requireNonNull(spec).commandLine(), "Give a QUERY or --file, not both.");
    } else if (file != null && (!Files.isReadable(file) || Files.isDirectory(file))) {
      throw new ProflakeException(
          "Cannot read "
              + file
              + ": "
              + (Files.exists(file) ? "it is not a readable file." : "there is no such file."));
    }
  }

  @Override
  int run(Proflake lake, Console console) throws IOException {
    if (query != null) {
      script(new BufferedReader(new StringReader(query)), null, lake, console);
    } else if (file != null) {
      try (InputStream bytes = Files.newInputStream(file)) {
        script(text(bytes), file.toString(), lake, console);
      }
    } else if (console.terminal().in()) {
      converse(lake, console);
    } else {
      script(text(console.in()), "standard input", lake, console);
    }

    return ExitCode.DONE;
  }

  @SuppressWarnings("deprecation") // Its builder is newer than the Commons IO of some clusters.
  private static BufferedReader text(InputStream bytes) throws IOException {
    BOMInputStream unmarked =
        new BOMInputStream(
            bytes, ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE);
    return new BufferedReader(
        new InputStreamReader(
            unmarked, Objects.requireNonNullElse(unmarked.getBOMCharsetName(), "UTF-8")));
  }

  private void script(BufferedReader text, @Nullable String name, Proflake lake, Console console)
      throws IOException {
    SqlScript statements = new SqlScript(text);
    for (var statement = statements.next(); statement != null; statement = statements.next()) {
      try {
        execute(statement.text(), lake, console);
      } catch (Console.OutputException e) {
        throw e;
      } catch (Exception e) {
        String place =
            name == null ? "" : name + ", the statement at line " + statement.line() + ": ";
        throw new ProflakeException(place + ProflakeException.of(e).getMessage(), e);
      }
    }
  }

  private void converse(Proflake lake, Console console) throws IOException {
    console.note(
        "End a statement with a semicolon. 'show tables;' lists the tables, and Ctrl-D leaves.");
    SqlScript statements =
        new SqlScript(
            new BufferedReader(new InputStreamReader(console.in(), StandardCharsets.UTF_8)));
    while (true) {
      console.err().append("sql> ").flush();
      SqlScript.Statement statement = statements.next();
      if (statement == null) {
        console.err().println();
        return;
      } else if (statement.text().matches("(?i)exit|quit")) {
        return;
      }

      try {
        printed = false;
        execute(statement.text(), lake, console);
      } catch (Exception e) {
        FailureMessages.explain(e, verbose, console);
      }
    }
  }

  private void execute(String statement, Proflake lake, Console console) throws IOException {
    console.progress().show("running the query");
    readsFiles |= READS_FILES.matcher(statement).find();
    Dataset<Row> result = lake.sql(statement);
    if (result.schema().fields().length == 0) {
      return;
    }

    Sheet sheet = DataFrameSheets.sheet(result);
    if (printed && output.form != OutputOption.Form.JSON) {
      console.line("");
    }

    printed = true;
    if (output.print(sheet, column -> NumberStyle.PLAIN, console) == 0 && output.isForPeople()) {
      console.note("No rows.");
    }

    // A count of 0 from a mistyped --lake must not pass for an answer.
    if (!readsFiles && READS_TABLE.matcher(statement).find() && !lake.exists()) {
      console.note(noLake());
    }

    console.out().flush();
  }
}
