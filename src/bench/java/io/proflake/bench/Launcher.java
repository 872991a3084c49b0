package io.proflake.bench;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs scripts/proflake, with these environment variables. */
record Launcher(Map<String, String> variables) {
  static final Path HOME = Path.of(System.getProperty("bench.home"));
  static final Launcher COLD = new Launcher(Map.of("PROFLAKE_WARM", "0"));

  private static final int ARCHIVE_PATIENCE_SECONDS = 300;

  /** Returns the lines of its output. */
  List<String> run(Object... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(HOME.resolve("scripts/proflake").toString()));
    Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
    return output(command, variables);
  }

  /** Runs any program, which must succeed. */
  static List<String> output(List<String> command, Map<String, String> variables)
      throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
    // Options meant for the benchmark's own JVM, such as a profiler, would burden only one side.
    builder.environment().remove("PROFLAKE_JAVA_OPTS");
    builder.environment().putAll(variables);
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    Check.equal("the exit code of " + command.subList(0, 2), 0, process.waitFor());
    return output.lines().toList();
  }

  /** Waits for the background job that the launcher's first use starts, if there is one. */
  static void awaitClassArchive() throws InterruptedException {
    Map<String, String> variables = System.getenv();
    String caches = variables.getOrDefault("XDG_CACHE_HOME", variables.get("HOME") + "/.cache");
    File cache = new File(variables.getOrDefault("PROFLAKE_CACHE", caches + "/proflake"));
    for (int waited = 0; waited < ARCHIVE_PATIENCE_SECONDS; waited += 2) {
      TimeUnit.SECONDS.sleep(2);
      // The job works in a folder, which it leaves empty if it fails.
      File[] working = cache.listFiles(file -> file.list() != null && file.list().length > 0);
      if (working == null || working.length == 0) {
        break;
      }
    }

    String[] archives = cache.list((folder, name) -> name.endsWith(".jsa"));
    Check.equal("a class archive in " + cache, true, archives != null && archives.length > 0);
  }
}
