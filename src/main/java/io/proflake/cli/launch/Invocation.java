package io.proflake.cli.launch;

import io.proflake.cli.command.CommandWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A rough reading of a command line, made before the JVM that will parse it is started. It decides
 * only how the command is run, never what it does.
 *
 * @param command the command's name; empty if none is given
 * @param arguments the other words, with {@code --option=value} split in two
 */
record Invocation(String command, List<String> arguments) {
  /** Options whose value is not something that the command reads. */
  private static final Set<String> NOT_INPUT =
      Set.of(
          "--output",
          "--report",
          "--include",
          "--exclude",
          "--param",
          "--path-pattern",
          "--where",
          "--timer");

  /**
   * Commands for which only the value of --lake counts as input, although their other arguments may
   * look like paths.
   */
  private static final Set<String> READS_ONLY_THE_LAKE = Set.of("sql", "compare", "export");

  private static final Pattern OWN_FILE = Pattern.compile("/dev/(std|fd/|tty)|/proc/");

  static Invocation of(String... args) {
    List<String> words = CommandWords.commandFirst(args);
    boolean named = !words.isEmpty() && !words.get(0).startsWith("-");
    List<String> arguments = new ArrayList<>();
    for (String word : words.subList(named ? 1 : 0, words.size())) {
      arguments.addAll(List.of(word.startsWith("--") ? word.split("=", 2) : new String[] {word}));
    }

    return new Invocation(named ? words.get(0) : "", arguments);
  }

  boolean needsSpark() {
    return !List.of("", "peek", "stop").contains(command)
        && (!command.equals("compare") || arguments.contains("--lake"))
        && !arguments.contains("--help")
        && !arguments.contains("-h");
  }

  /** Whether a warm session would answer it exactly as a process of its own does. */
  boolean suitsWarmSession() {
    for (String argument : arguments) {
      // /dev/stdin and the shell's <(...) name files that only this process has open. Spark's log
      // level is fixed when it starts.
      if (argument.equals("--verbose") || OWN_FILE.matcher(argument).find()) {
        return false;
      }
    }

    return needsSpark() && CommandWords.QUESTIONS.contains(command);
  }

  /**
   * Whether this is SQL that may write, read something other than the lake, or make far more rows
   * than it reads. Statements in a file or on standard input may.
   */
  boolean isOpenEndedSql() {
    String text = String.join(" ", arguments);
    return command.equals("sql")
        && (!Sql.QUERY.matcher(text).find() || Sql.OPEN_ENDED.matcher(text).find());
  }

  /** The lake, and every other word that might be a path to read. */
  List<String> possibleInputs() {
    List<String> inputs = new ArrayList<>();
    String previous = "";
    for (String argument : arguments) {
      if (previous.equals("--lake")
          || !(READS_ONLY_THE_LAKE.contains(command)
              || argument.startsWith("-")
              || NOT_INPUT.contains(previous))) {
        inputs.add(argument);
      }

      previous = argument;
    }

    if (!arguments.contains("--lake")) {
      inputs.add("lake");
    }

    return inputs;
  }

  /** In a class of their own, so that other commands do not compile them. */
  private static final class Sql {
    static final Pattern QUERY = Pattern.compile("(?i)(^|[\\s(])(select|show|describe)[\\s*]");
    static final Pattern OPEN_ENDED =
        Pattern.compile(
            "(?i)(^| )(-f|--file)|\\w\\s*\\.\\s*`|\\b(range|sequence|array_repeat)\\s*\\("
                + "|\\b(cross|create|insert|update|delete|merge|restore|vacuum|optimize|alter|drop)\\s");
  }
}
