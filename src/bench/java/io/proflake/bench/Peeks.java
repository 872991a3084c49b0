package io.proflake.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The command peek against awk, both as whole processes. */
final class Peeks {
  private static final String SUM_BY_NAME =
      "/^\"/ { split($3, n, \" \"); s[$2] += n[3] } END { for (t in s) printf \"%.0f %s\\n\", s[t], t }";

  private Peeks() {}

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
    for (String line : Launcher.COLD.run("peek", folder, "--output", "json", "--limit", "0")) {
      JsonNode row = json.readTree(line);
      found.put(row.get("timer").asText(), row.get("excl").asDouble());
    }

    Check.sameSums(input.timers, expected, found);
    Race race = Race.of(8, 11, () -> Launcher.COLD.run("peek", folder), () -> run(oneLiner));
    return List.of(
        race.result(
            "`peek` of a 640-rank run",
            "an `awk` one-liner that sums by name",
            1,
            Result.text(
                "%,.0f MB; against %s", input.megabytes(), run(awk, "-W", "version").get(0))));
  }

  private static List<String> run(String... command) throws IOException, InterruptedException {
    return Launcher.output(List.of(command), Map.of());
  }
}
