package io.proflake.cli.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.proflake.cli.command.CommandWords;
import io.proflake.cli.command.Commands;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In these command lines, commas part the words and @ stands for the test's folder. */
class WorkSizeTest {
  @TempDir static Path folder;

  @BeforeAll
  static void writeInput() throws IOException {
    file("little/run.log", WorkSize.MOST_SMALL_BYTES / 2);
    file("some/run.log", WorkSize.MOST_TEXT_BYTES / 2);
    file("year-lake/part.parquet", WorkSize.MOST_SMALL_BYTES / 2);
    file("much/deep/run.log", WorkSize.MOST_TEXT_BYTES + 1);
    file("packed/runs.TGZ", WorkSize.MOST_TEXT_BYTES / 2);
    file("lake/part.parquet", 1000);
    file("big-lake/part.parquet", WorkSize.MOST_TEXT_BYTES / 2);
    for (int i = 0; i < WorkSize.MOST_FILES; i++) {
      file("many/" + i, 0);
    }

    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("much"));
  }

  private static void file(String name, long bytes) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    try (RandomAccessFile sparse = new RandomAccessFile(folder.resolve(name).toFile(), "rw")) {
      if (name.endsWith(".log")) {
        sparse.writeBytes("text\n".repeat(1000));
      }

      sparse.setLength(bytes);
    }
  }

  private static Invocation typed(String line) {
    return Invocation.of(
        Arrays.stream(line.split(","))
            .map(word -> word.replace("@", folder + "/"))
            .toArray(String[]::new));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "--version | NONE",
        "help,top | NONE",
        "top,-h | NONE",
        "stop | NONE",
        "ingest,@little,--lake,@new | SMALL",
        "nightly,@little,--lake,@lake,--report,@much | SMALL",
        "--lake,@lake,top,plume | SMALL",
        "ingest,@some,--lake,@lake | MEDIUM",
        "nightly,@little,--lake,@year-lake | MEDIUM",
        "nightly,@little,--lake,@big-lake | MEDIUM",
        "nightly,@packed,--lake,@big-lake | LARGE",
        "top,--lake=@big-lake,plume | LARGE",
        "ingest,@little,--lake,@big-lake | LARGE",
        "ingest,@little,@much,--lake,@lake | LARGE",
        "ingest,@link,--lake,@lake | LARGE",
        "ingest,@packed,--lake,@lake | LARGE",
        "ingest,@many,--lake,@lake | LARGE",
        "ingest,hdfs:///dumps,--lake,@lake | LARGE",
        "ingest,@little,--lake,catalog:perf | LARGE",
        "top,plume,--lake,@mistyped | SMALL",
        "sql,--lake,@lake,select * from jobs join timers using (job) | SMALL",
        "sql,--lake,@lake,with a as (SELECT 1) from a select * | SMALL",
        "sql,--lake,@lake,show tables | SMALL",
        "sql,--lake,@lake | LARGE",
        "sql,--lake,@lake,-f,select all.sql | LARGE",
        "sql,--lake,@lake,select sum(id) from range(1e10) | LARGE",
        "sql,--lake,@lake,select * from parquet.`x` | LARGE",
        "sql,--lake,@lake,create temp view t using proflake options (path 'x'); select 1 | LARGE"
      })
  void workIsSmallOnlyIfAllThatItReadsIsKnownToBe(String line, WorkSize size) {
    assertThat(WorkSize.of(typed(line))).isEqualTo(size);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "jobs | true",
        "--output,csv,top,plume | true",
        "sql | true",
        "top,--help | false",
        "top,plume,--verbose | false",
        "sql,-f,/dev/stdin | false",
        "sql,--file=/dev/fd/63 | false",
        "--lake,jobs,ingest,top | false",
        "nightly,examples | false",
        "forget,plume | false",
        "stop | false"
      })
  void onlyQuestionsGoToAWarmSession(String line, boolean warm) {
    assertThat(typed(line).suitsWarmSession()).isEqualTo(warm);
  }

  @Test
  void everyQuestionIsACommand() {
    assertThat(Commands.NAMES).containsAll(CommandWords.QUESTIONS);
  }
}
