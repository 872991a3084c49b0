package io.proflake.format.gprof;

import static io.proflake.model.Table.TIMERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.proflake.format.Parsed;
import io.proflake.format.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Profiles a program with the installed gcc and gprof, and fails if either is missing. */
class GprofIT {
  private static final String PROGRAM =
      """
      #include <time.h>
      volatile double sum;
      void burn(void) {
        clock_t end = clock() + CLOCKS_PER_SEC / 20;
        while (clock() < end) for (int i = 0; i < 1000000; i++) sum += i;
      }
      void pong(int n);
      void ping(int n) { if (n) pong(n - 1); }
      void pong(int n) { if (n) ping(n - 1); }
      int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
      void step(void) { burn(); burn(); }
      int main(void) {
        for (int i = 0; i < 4; i++) step();
        ping(9);
        return fib(10) != 55;
      }
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void profile() throws IOException, InterruptedException {
    Files.writeString(folder.resolve("loom.c"), PROGRAM);
    run(List.of("gcc", "-pg", "-O0", "loom.c", "-o", "loom"));
    run(List.of(folder.resolve("loom").toString()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-b", "-p", "-q", "-b -p", "-b -q", "-z", "-T"})
  void readsTheCallsThatTheProgramMade(String options) throws IOException, InterruptedException {
    Parsed parsed = report(options);

    assertThat(parsed.problems()).isEmpty();
    assertThat(parsed.job()).containsEntry("format", "gprof").containsEntry("status", "complete");
    assertThat(parsed.rows(TIMERS))
        .extracting("timer", "calls")
        .contains(
            tuple("burn", 8.0),
            tuple("step", 4.0),
            tuple("ping", 5.0),
            tuple("pong", 5.0),
            tuple("fib", 1.0));
    assertThat((Double) parsed.row(TIMERS, "timer", "burn").get("excl")).isPositive();
  }

  @Test
  void givesACallerTheTimeOfItsOnlyCallee() throws IOException, InterruptedException {
    Parsed parsed = report("");
    double burn = (Double) parsed.row(TIMERS, "timer", "burn").get("incl");
    Map<String, Object> step = parsed.row(TIMERS, "timer", "step");

    assertThat(burn).isPositive();
    assertThat((Double) step.get("incl") - (Double) step.get("excl"))
        .isCloseTo(burn, within(0.011));
    assertThat(parsed.row(TIMERS, "timer", "main")).containsEntry("calls", null);
  }

  @Test
  void knowsTheBinaryData() {
    assertThat(Parsed.of(folder.resolve("gmon.out")).problems())
        .singleElement()
        .asString()
        .contains("gprof PROGRAM gmon.out");
  }

  private static Parsed report(String options) throws IOException, InterruptedException {
    return Parsed.of(run(Words.split("gprof " + options + " loom gmon.out")));
  }

  /** Runs a command, and returns the file that holds its output. */
  private static Path run(List<String> command) throws IOException, InterruptedException {
    Path output = Files.createTempFile(folder, "output", ".txt");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().put("LC_ALL", "C");
    int status =
        builder.redirectErrorStream(true).redirectOutput(output.toFile()).start().waitFor();
    assertThat(status).as("%s printed %s", command, Files.readString(output)).isZero();
    return output;
  }
}
