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
 * How much a command has to read. Small work is over before the JVM's optimising compiler and
 * Spark's code generation have repaid their cost, so the launcher turns those off for it. Whatever
 * cannot be measured quickly counts as large.
 */
public enum WorkSize {
  /** The command starts no Spark. */
  NONE,
  SMALL,
  LARGE;

  /** Of text, or its equivalent in compressed files. */
  static final long MOST_BYTES = 64 << 20;

  static final int MOST_FILES = 3000;

  /** About how much text a byte of a compressed file or of a lake stands for. */
  private static final int COMPRESSION = 10;

  /** Smaller files are not opened: even the most files of this size are a few megabytes. */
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

    return (pending.isEmpty() ? !mayBeRemote() : isLittle(pending)) ? SMALL : LARGE;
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
  private static boolean isLittle(Deque<File> pending) {
    long bytes = 0;
    int files = pending.size();
    while (!pending.isEmpty() && files <= MOST_FILES && bytes <= MOST_BYTES) {
      File file = pending.remove();
      File[] entries = file.listFiles();
      if (entries == null) {
        bytes += file.length() * (isCompressed(file) ? COMPRESSION : 1);
      } else {
        files += entries.length;
        pending.addAll(List.of(entries));
      }
    }

    return files <= MOST_FILES && bytes <= MOST_BYTES;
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
