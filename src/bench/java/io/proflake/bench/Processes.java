package io.proflake.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.proflake.generate.Apps;
import io.proflake.generate.History;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Whole processes, from their start to their exit, as a user meets them. */
final class Processes {
  private static final Path HOME = Path.of(System.getProperty("bench.home"));
  private static final String LAUNCHER = HOME.resolve("scripts/proflake").toString();
  private static final String SUM_BY_NAME =
      "/^\"/ { split($3, n, \" \"); s[$2] += n[3] } END { for (t in s) printf \"%.0f %s\\n\", s[t], t }";

  private Processes() {}

  static List<Result> peek() throws Exception {
    Input input = Input.RUN;
    String folder = input.folder(0, 0).toString();
    String awk = System.getenv().getOrDefault("AWK", "awk");
    String[] oneLiner =
        Stream.concat(
                Stream.of(awk, "-F\"", SUM_BY_NAME),
                Arrays.stream(new File(folder).listFiles()).map(File::toString))
            .toArray(String[]::new);

    Map<String, Double> expected = new HashMap<>();
    for (String line : run(oneLiner)) {
      String[] sumAndName = line.split(" ", 2);
      expected.put(sumAndName[1], Double.parseDouble(sumAndName[0]) / 1e6 / input.ranks);
    }

    Map<String, Double> found = new HashMap<>();
    ObjectMapper json = new ObjectMapper();
    for (String line : run(LAUNCHER, "peek", folder, "--output", "json", "--limit", "0")) {
      JsonNode row = json.readTree(line);
      found.put(row.get("timer").asText(), row.get("excl").asDouble());
    }

    Check.sameSums(input.timers, expected, found);
    Race race = Race.of(2, 11, () -> run(LAUNCHER, "peek", folder), () -> run(oneLiner));
    return List.of(
        race.result(
            "`peek` of a 640-rank run",
            "an `awk` one-liner that sums by name",
            1,
            Result.text(
                "%,.0f MB; against %s", input.megabytes(), run(awk, "-W", "version").get(0))));
  }

  /** The lake is as a nightly run leaves it, with its derived tables up to date. */
  static List<Result> top() throws Exception {
    Path lake = Scratch.fresh();
    Path dumps = lake.resolveSibling("tide");
    new History(3, 1, Apps::tide).writeTau(dumps);
    Nights.nightly(lake, dumps, 3);
    String[] bare = {
      Path.of(System.getProperty("java.home"), "bin", "java").toString(),
      "@" + HOME.resolve("conf/jvm.options"),
      "-XX:MaxRAMPercentage=50",
      "-XX:+UseParallelGC",
      "-Dlog4j2.configurationFile=" + HOME.resolve("conf/log4j2.properties"),
      "-Dproflake.log=off",
      "-Dbench.folder=" + Input.FOLDER,
      "-cp",
      System.getProperty("java.class.path"),
      Spark.class.getName()
    };
    List<String> shown = new ArrayList<>();
    Race race =
        Race.of(
            0,
            3,
            () -> shown.addAll(run(LAUNCHER, "top", "2026-01-06", "--lake", lake.toString())),
            () -> Check.equal("select 1", List.of("1"), run(bare)));
    Check.equal("a timer in top's output", true, shown.toString().contains("momentum"));
    return List.of(
        race.result(
            "`top` on a small lake, whole process",
            "a bare Spark session running `select 1`",
            3,
            "a lake of three runs"));
  }

  private static List<String> run(String... command) throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
    // Options meant for the benchmark's own JVM, such as a profiler, would burden only one side.
    builder.environment().remove("PROFLAKE_JAVA_OPTS");
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    Check.equal("the exit code of " + command[0] + " " + command[1], 0, process.waitFor());
    return output.lines().toList();
  }
}
