package io.proflake.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Command lines for the launcher, and where the other programs are. */
final class Programs {
  static final Path PROJECT = Path.of("").toAbsolutePath();
  static final Path JAR = PROJECT.resolve("target/proflake.jar");

  /** These JVMs spend their short lives starting up, and the optimising compiler slows that. */
  static final String BRIEF_JVM =
      "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC";

  private Programs() {}

  static ProcessBuilder launcher(Path folder, Object... arguments) {
    ProcessBuilder command =
        new ProcessBuilder(words(PROJECT.resolve("scripts/proflake"), arguments));
    // A killed Spark leaves its temporary files behind.
    command.environment().put("PROFLAKE_JAVA_OPTS", BRIEF_JVM + " -Djava.io.tmpdir=" + folder);
    command.environment().put("PROFLAKE_HEAP", "2g");
    return command.directory(folder.toFile());
  }

  static Path installed(String name) {
    Path path = Path.of(System.getProperty("user.home"), ".cache/proflake-ci", name);
    assertThat(path).as("a program that .ci/install installs").exists();
    return path;
  }

  /** Each value as a word; arrays and lists are spread out. */
  static List<String> words(Object... values) {
    return Arrays.stream(values)
        .flatMap(
            value ->
                value instanceof Object[] array
                    ? words(array).stream()
                    : value instanceof List<?> list
                        ? words(list.toArray()).stream()
                        : Stream.of(value.toString()))
        .toList();
  }
}
