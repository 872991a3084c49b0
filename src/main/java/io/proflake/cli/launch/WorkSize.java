package io.proflake.cli.launch;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * How much a command has to read. Medium work is over before the JVM's optimising compiler has
 * repaid its cost, and small work before Spark's code generation has, so the launcher turns those
 * off. Whatever cannot be measured quickly counts as large.
 */
public enum WorkSize {
  /** The command starts no Spark. */
  NONE,
  SMALL,
  MEDIUM,
  LARGE;

  /** Of text, or its equivalent in compressed files: about 100,000 rows. */
  static final long MOST_SMALL_BYTES = 10 << 20;

  /** Parsing more text than this repays the optimising compiler. */
  static final long MOST_TEXT_BYTES = 64 << 20;

  /** A command reads only a part of a lake, so the limit is higher than that of text. */
  static final long MOST_COMPRESSED_BYTES = 24 << 20;

  /** A night on a lake up to this size is mostly planning, on which that compiler is wasted. */
  private static final long MOST_NIGHTLY_LAKE_BYTES = 192 << 20;

  static final int MOST_FILES = 10_000;

  /** About how much text a byte of a compressed file or of a lake stands for. */
  private static final int COMPRESSION = 10;

  /** How much of a file is looked at. A smaller one counts as text without being opened. */
  private static final int HEAD_BYTES = 1024;

  private static final Pattern URI = Pattern.compile("catalog:|[a-zA-Z][\\w+.-]*:/");

  /** Prints the size of the command that these arguments give. */
  @SuppressWarnings("SystemOut")
  public static void main(String[] args) {
    System.out.println(of(Invocation.of(args)).name().toLowerCase(Locale.ROOT));
  }

  static WorkSize of(Invocation invocation) {
    if (!invocation.needsSpark()) {
      return NONE;
    } else if (invocation.isOpenEndedSql()) {
      return LARGE;
    }

    Deque<File> pending = new ArrayDeque<>();
    for (String input : invocation.possibleInputs()) {
      if (URI.matcher(input).lookingAt()) {
        return LARGE;
      } else if (new File(input).exists()) {
        pending.add(new File(input));
      }
    }

    return pending.isEmpty() && mayBeRemote() ? LARGE : measure(pending, invocation.command());
  }

  /** Whether the user may have given Hadoop a default file system other than the local disk. */
  private static boolean mayBeRemote() {
    Map<String, String> variables = System.getenv();
    String settings = variables.getOrDefault("PROFLAKE_JAVA_OPTS", "");
    try {
      Path conf = Path.of(System.getProperty("proflake.conf", "conf"));
      settings += Files.readString(conf.resolve("spark-defaults.conf"));
    } catch (IOException e) {
      // A file that cannot be read sets nothing.
    }

    // An extra class path may contain a core-site.xml that sets the default file system.
    return settings.contains("fs.default")
        || !variables.getOrDefault("PROFLAKE_CLASSPATH", "").isEmpty();
  }

  /** Follows links, as ingest does. The limit on files also ends a loop of them. */
  private static WorkSize measure(Deque<File> pending, String command) {
    long lake = 0;
    long text = 0;
    long compressed = 0;
    int files = pending.size();
    while (!pending.isEmpty()) {
      File file = pending.remove();
      File[] entries = file.listFiles();
      if (entries != null) {
        files += entries.length;
        pending.addAll(List.of(entries));
      } else if (command.equals("nightly") && file.getName().endsWith(".parquet")) {
        lake += file.length();
      } else if (isCompressed(file)) {
        compressed += file.length();
      } else {
        text += file.length();
      }

      if (files > MOST_FILES
          || text > MOST_TEXT_BYTES
          || compressed > MOST_COMPRESSED_BYTES
          || lake > MOST_NIGHTLY_LAKE_BYTES) {
        return LARGE;
      }
    }

    return text + COMPRESSION * (compressed + lake) <= MOST_SMALL_BYTES ? SMALL : MEDIUM;
  }

  /** Any file that starts with control characters, and so is not text, is taken to be. */
  private static boolean isCompressed(File file) {
    if (file.length() <= HEAD_BYTES) {
      return false;
    }

    try (InputStream in = new FileInputStream(file)) {
      for (byte each : in.readNBytes(HEAD_BYTES)) {
        if (each >= 0 && each < '\b') {
          return true;
        }
      }
    } catch (IOException e) {
      // The command will say that it cannot be read.
    }

    return false;
  }
}
