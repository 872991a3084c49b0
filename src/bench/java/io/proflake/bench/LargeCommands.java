package io.proflake.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Map;

/**
 * Shows that what the launcher does for lesser work costs large work nothing. The baseline is the
 * launcher with no class archive and the stock settings of the JVM and Spark.
 */
final class LargeCommands {
  private static final Launcher STOCK =
      new Launcher(Map.of("PROFLAKE_WARM", "0", "PROFLAKE_WORK", "large", "PROFLAKE_CACHE", "off"));
  private static final String BASELINE = "the same with stock settings";
  private static final String NOTE = "whole processes, timed once";

  private LargeCommands() {}

  static List<Result> large() throws Exception {
    SmallCommands.lake();
    Input input = Input.ARCHIVE;
    Race ingest =
        Race.of(0, 1, () -> add(Launcher.COLD, "ingest", input), () -> add(STOCK, "ingest", input));
    Race sum = Race.of(0, 1, () -> sum(Launcher.COLD, input), () -> sum(STOCK, input));
    return List.of(
        ingest.result("`ingest` of 20,000 files by the launcher", BASELINE, 1, NOTE),
        sum.result("`sum(excl)` over them by the launcher", BASELINE, 1, NOTE));
  }

  /** The most that counts as medium work is where its settings would hurt first. */
  static List<Result> limit() throws Exception {
    SmallCommands.lake();
    Input input = Input.BARELY_MEDIUM;
    Race race =
        Race.of(
            0, 1, () -> add(Launcher.COLD, "nightly", input), () -> add(STOCK, "nightly", input));
    return List.of(
        race.result(
            "`nightly` of the largest medium input",
            BASELINE,
            1,
            Result.text("%,d rows in %,.0f MB; %s", input.rows(), input.megabytes(), NOTE)));
  }

  private static void add(Launcher launcher, String command, Input input) throws Exception {
    JsonNode summary =
        firstRow(
            launcher.run(command, input.folder(), "--lake", Scratch.fresh(), "--output", "json"));
    Check.equal("jobs added", input.jobs(), summary.get("added").asLong());
  }

  private static void sum(Launcher launcher, Input input) throws Exception {
    String script =
        "create temp view dumps using proflake options (path '%s');".formatted(input.folder())
            + "select timer, sum(excl) from dumps group by timer";
    List<String> rows = launcher.run("sql", script, "--lake", Scratch.fresh(), "--output", "json");
    Check.equal("timers", input.timers, rows.size());
  }

  private static JsonNode firstRow(List<String> lines) throws Exception {
    return new ObjectMapper().readTree(lines.get(0));
  }
}
