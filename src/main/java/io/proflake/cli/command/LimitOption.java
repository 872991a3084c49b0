package io.proflake.cli.command;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The {@code --limit} option. */
final class LimitOption {
  /**
   * Stands for no limit. It is well below {@code Integer.MAX_VALUE}, so that adding to it in Spark
   * does not overflow.
   */
  static final int ALL = 1_000_000_000;

  @Option(
      names = "--limit",
      order = 80,
      paramLabel = "N",
      converter = Count.class,
      description =
          "Show this many rows, or 0 for all (default: a screenful as a table, all as csv or json).")
  @Nullable Integer rows;

  /** The number of rows to print. */
  int of(OutputOption output, int screenful) {
    if (rows == null) {
      return output.isForPeople() ? screenful : ALL;
    }

    return rows == 0 ? ALL : rows;
  }

  static final class Count implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      if (!text.matches("\\d{1,9}")) {
        throw new TypeConversionException("'" + text + "' is not a number of rows");
      }

      return Integer.valueOf(text);
    }
  }
}
