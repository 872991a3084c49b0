package io.proflake.format.maqao;

import io.proflake.format.DumpFile;
import io.proflake.format.Head;
import io.proflake.format.Limits;
import io.proflake.format.Lines;
import io.proflake.format.Reading;
import io.proflake.format.Run;
import io.proflake.model.Sink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One run from LProf's CSV files and the settings that ONE View keeps beside them. */
final class CsvRun {
  /** The settings files. Where they disagree, the earlier in this list wins. */
  static final List<String> SETTINGS =
      List.of(
          "expert_run.csv",
          "local_vars.csv",
          "time.lua",
          "local_vars.txt",
          "config.json",
          "config.lua");

  private static final String CATEGORIES = "lprof_categorization.csv";
  private static final String NAME = "function_name";
  private static final double LEAST_COVERAGE_PERCENT = 95;
  private static final String ALL = "_ALL";
  private static final Pattern HEADINGS =
      Pattern.compile("(?i)\\s*\"?(function|loop)_id[\"\\s;,]+module[\"\\s;,]+function_name\\b");

  /**
   * A setting in a Lua or JSON file. MAQAO's JSON has trailing commas, so a JSON parser rejects it.
   */
  private static final Pattern SETTING =
      Pattern.compile(
          "\\s*+(?:oneview\\.local_vars\\.)?\"?(\\w++)\"?\\s*+[=:]\\s*+"
              + "(?:\"(.*)\"|([-+.\\deE]++))[\\s,]*+");

  /** Nothing else is taken from the settings: they also hold the user's environment. */
  private static final Map<String, String> KEYS =
      Map.ofEntries(
          Map.entry("executable", Facts.EXECUTABLE),
          Map.entry("binary", Facts.EXECUTABLE),
          Map.entry("time", Facts.TIME),
          Map.entry("application_time", Facts.TIME),
          Map.entry("timestamp", Facts.TIMESTAMP),
          Map.entry("one_lprof_timestamp", Facts.TIMESTAMP),
          Map.entry("universal_timestamp", Facts.EPOCH),
          Map.entry("base_run_name", Facts.RUN_NAME),
          Map.entry("maqao_version", Facts.VERSION),
          Map.entry("hostname", Facts.HOST),
          Map.entry("cpui_model_name", Facts.CPU),
          Map.entry("run_command", Facts.COMMAND));

  private final Reading reading;
  private final FunctionProfile profile = new FunctionProfile();
  private final Facts facts = new Facts();
  private final List<DumpFile> used = new ArrayList<>();
  private final Map<DumpFile, Long> cutAt = new LinkedHashMap<>();

  CsvRun(Reading reading) {
    this.reading = reading;
  }

  static boolean recognises(Head head) {
    return HEADINGS.matcher(head.text()).lookingAt() && head.text().contains("time_s");
  }

  static boolean isLoops(Head head) {
    Matcher headings = HEADINGS.matcher(head.text());
    return headings.lookingAt() && headings.group(1).equalsIgnoreCase("loop");
  }

  /** Reads one run of the experiment, given its number and the number of runs. */
  void read(
      DumpFile functions, List<DumpFile> beside, List<DumpFile> settings, int number, int runs)
      throws IOException {
    functions(functions);
    for (DumpFile file : ExperimentFolder.named(beside, "lprof_loops.csv")) {
      loops(file);
    }

    List<DumpFile> categories = ExperimentFolder.named(beside, CATEGORIES);
    for (DumpFile file :
        categories.isEmpty() ? ExperimentFolder.named(settings, CATEGORIES) : categories) {
      categories(file);
    }

    for (String name : SETTINGS) {
      for (DumpFile file : ExperimentFolder.named(settings, name)) {
        if (name.endsWith(".csv")) {
          settingsTable(file);
        } else {
          settingsText(file);
        }
      }
    }

    Run run = reading.run().form(1);
    for (DumpFile file : used) {
      run.own(file);
    }

    cutAt.forEach(
        (file, line) -> run.partial(file, line, "the file ends inside a row. Copy it again"));
    // The file has no closing line, so low coverage is the only sign that its last rows are
    // missing.
    if (cutAt.isEmpty() && profile.coverage() < LEAST_COVERAGE_PERCENT) {
      run.warn(
          functions,
          0,
          "its functions cover only "
              + Math.round(profile.coverage())
              + "% of the samples. Are rows missing?");
    }

    facts.write(run, number, runs);
    profile.write(run.rows());
    run.keep();
  }

  private void functions(DumpFile file) throws IOException {
    try (CsvFile csv = new CsvFile(file, reading)) {
      if (!csv.findHeadings("time_s", "inc_time_s") || !csv.headings().contains(NAME)) {
        throw csv.refusal("expected the headings function_name and time_s or inc_time_s");
      }

      // "inc_" means with its loops, not with its callees.
      String prefix = csv.headings().contains("inc_time_s") ? "inc_" : "";
      while (csv.nextMeasurement()) {
        double threads = csv.number("nb_threads");
        if (threads != 0) {
          profile.function(
              csv.text(NAME),
              new FunctionProfile.Function(
                  csv.number(prefix + "time_s"),
                  csv.number(prefix + "time_p"),
                  threads,
                  csv.number(prefix + "time_s_max"),
                  Sink.UNKNOWN));
        }
      }

      if (profile.isEmpty()) {
        throw csv.refusal("expected a row for each function, but found none");
      }

      done(file, csv);
    }
  }

  private void loops(DumpFile file) throws IOException {
    try (CsvFile csv = new CsvFile(file, reading)) {
      if (csv.findHeadings("time_s", "exc_time_s") && csv.headings().contains(NAME)) {
        String time = csv.headings().contains("exc_time_s") ? "exc_time_s" : "time_s";
        while (csv.nextMeasurement()) {
          String loop = "Loop " + csv.text("loop_id") + " - " + csv.text("module");
          profile.node(csv.text(NAME)).loop(loop, csv.number(time));
        }
      } else if (csv.line() > 0) {
        throw csv.refusal("expected the headings function_name and time_s or exc_time_s");
      }

      done(file, csv);
    }
  }

  /**
   * Counts processes and threads in the file of categories, which has a row for each thread,
   * process and node, and one for the run.
   */
  private void categories(DumpFile file) throws IOException {
    try (CsvFile csv = new CsvFile(file, reading)) {
      int processes = 0;
      int threads = 0;
      boolean headed = csv.findHeadings("thread");
      while (headed && csv.next()) {
        if (!csv.text("thread").equals(ALL)) {
          threads++;
        } else if (!csv.text("process").equals(ALL)) {
          processes++;
        }
      }

      if (!csv.cut()) {
        facts.put(Facts.PROCESSES, processes);
        facts.put(Facts.THREADS, threads);
      }

      done(file, csv);
    }
  }

  /** A heading row and a value row, or after 2.16 a metric and a value a row. */
  private void settingsTable(DumpFile file) throws IOException {
    try (CsvFile csv = new CsvFile(file, reading)) {
      boolean headed = csv.findHeadings("metric", "time", "maqao_version");
      while (headed && csv.next()) {
        setting(csv.text("metric"), csv.text("value"));
        csv.headings().forEach(heading -> setting(heading, csv.text(heading)));
      }

      done(file, csv);
    }
  }

  private void settingsText(DumpFile file) throws IOException {
    try (Lines lines = reading.lines(file)) {
      while (lines.next()) {
        Limits.ENTRIES.check(lines.number(), lines.number());
        Matcher setting = SETTING.matcher(lines.text());
        if (setting.matches() && (setting.group(2) != null || lines.terminated())) {
          setting(setting.group(1), setting.group(setting.group(2) != null ? 2 : 3).strip());
        }
      }
    }

    used.add(file);
  }

  private void setting(String name, String value) {
    String key = KEYS.get(name);
    if (key != null) {
      facts.put(key, value.replaceAll("\\s+", " "));
    }
  }

  private void done(DumpFile file, CsvFile csv) {
    used.add(file);
    if (csv.cut()) {
      cutAt.put(file, csv.line());
    }
  }
}
