package io.proflake.cli;

import java.io.IOException;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** The {@code --output} option, and printing by it. */
final class Output {
  enum Form {
    TABLE,
    CSV,
    JSON
  }

  @Option(
      names = "--output",
      order = 91,
      paramLabel = "FORM",
      description = "table (the default), csv, or json: one object a line.")
  Form form = Form.TABLE;

  boolean isForPeople() {
    return form == Form.TABLE;
  }

  /** Prints one of proflake's own tables, and returns the number of rows. */
  long print(Sheet sheet, Console console) throws IOException {
    return print(sheet, Unit::of, console);
  }

  long print(Sheet sheet, Function<String, Unit> units, Console console) throws IOException {
    return switch (form) {
      case TABLE -> Grid.print(sheet, units, console.terminal().tableWidth(), console.out());
      case CSV -> Csv.print(sheet, console.out());
      case JSON -> Json.print(sheet, console.out());
    };
  }
}
