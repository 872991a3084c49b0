package io.proflake.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A process that a test started. Closing it ends whatever is left of it and its descendants. */
final class Child implements AutoCloseable {
  /** Only a hang takes this long. */
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private static final int KILLED = 128 + 9;

  private final Process process;
  private final Path out = Files.createTempFile("proflake-child", ".out");
  private final Path err = Files.createTempFile("proflake-child", ".err");

  Child(ProcessBuilder command) throws IOException {
    process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    process.getOutputStream().close();
  }

  static Result run(ProcessBuilder command) throws IOException, InterruptedException {
    try (Child child = new Child(command)) {
      return child.finish();
    }
  }

  static Result run(Object... words) throws IOException, InterruptedException {
    return run(new ProcessBuilder(Programs.words(words)));
  }

  Result finish() throws IOException, InterruptedException {
    boolean ended = process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    assertThat(ended).as("ended in time, after printing:%n%s", Files.readString(err)).isTrue();
    return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
  }

  /** Returns as soon as the moment has come, and fails if the process ends before it. */
  Child await(BooleanSupplier moment) throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!moment.getAsBoolean()) {
      if (process.waitFor(20, TimeUnit.MILLISECONDS) || Instant.now().isAfter(deadline)) {
        throw new AssertionError(
            "The awaited moment never came:\n" + Files.readString(out) + Files.readString(err));
      }
    }

    return this;
  }

  void kill() throws IOException, InterruptedException {
    process.destroyForcibly();
    assertThat(finish().code()).as("the exit code after kill -9").isEqualTo(KILLED);
  }

  void signal(String name) throws IOException, InterruptedException {
    run("sh", "-c", "kill -" + name + " " + process.pid()).done();
  }

  /** The process and its descendants. */
  List<ProcessHandle> family() {
    return Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
  }

  @Override
  public void close() throws IOException {
    family().forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
    Files.delete(out);
    Files.delete(err);
  }
}
