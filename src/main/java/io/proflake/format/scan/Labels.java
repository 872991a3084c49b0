package io.proflake.format.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.proflake.format.Dates;
import io.proflake.format.DumpFile;
import io.proflake.format.Problem;
import io.proflake.model.UserException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What users state about jobs. The path pattern gives way to files, and files to params. */
public final class Labels {
  static final String FILE = "proflake.properties";
  static final String APP = "app";
  static final String SERIES = "series";
  static final String STARTED_AT = "started_at";

  private static final int LARGEST_FILE = 1 << 20;

  private final @Nullable PathPattern pattern;
  private final Map<String, String> params;

  public Labels(ScanOptions options) {
    this.pattern = options.pathPattern() == null ? null : PathPattern.of(options.pathPattern());
    this.params = options.params();
  }

  /** A run under its proposed name and its labels. */
  public Job job(Unit unit, Found found) {
    return new Job(found.name(), found.facts(), of(unit, found.relative(), found.stated()));
  }

  /** The labels of a unit's job; the other arguments are as in {@link Found}. */
  public Map<String, String> of(Unit unit, String relative, Map<String, String> stated) {
    Map<String, String> labels =
        new TreeMap<>(pattern == null ? Map.of() : pattern.labels(relative));
    labels.putAll(unit.stated());
    labels.putAll(stated);
    labels.putAll(params);
    return labels;
  }

  /** Whether there is a path pattern and this path does not fit it. */
  public boolean misses(String relative) {
    return pattern != null && pattern.labels(relative).isEmpty();
  }

  /** The labels of the folders above, overridden by a file's. A faulty line becomes a warning. */
  static Map<String, String> read(
      Storage storage, String path, Map<String, String> above, List<Problem> problems) {
    Map<String, String> labels = new HashMap<>(above);
    try (InputStream in =
        Streams.decoded(new DumpFile(path, LARGEST_FILE, 0), storage.open(path))) {
      byte[] bytes = in.readNBytes(LARGEST_FILE + 1);
      if (bytes.length > LARGEST_FILE) {
        throw new IllegalArgumentException("it is larger than 1 MiB");
      }

      Properties properties = new Properties();
      properties.load(new StringReader(new String(bytes, UTF_8)));
      for (String key : properties.stringPropertyNames()) {
        try {
          labels.putAll(checked(Map.of(key, properties.getProperty(key))));
        } catch (UserException e) {
          problems.add(new Problem(path, 0, false, e.getMessage() + ". This label is left out"));
        }
      }
    } catch (IOException e) {
      problems.add(StorageException.of(path, e).problem());
    } catch (IllegalArgumentException e) {
      problems.add(
          new Problem(
              path,
              0,
              false,
              "cannot read these labels: "
                  + e.getMessage()
                  + " Expected key=value lines, with any backslash doubled"));
    }

    return Map.copyOf(labels);
  }

  static Map<String, String> checked(Map<String, String> stated) {
    Map<String, String> labels = new HashMap<>();
    stated.forEach(
        (name, text) -> {
          String key = key(name);
          String value = text.strip();
          if (key.isEmpty() || (value.isEmpty() && (key.equals(APP) || key.equals(SERIES)))) {
            throw UserException.usage(
                "Invalid label '" + name + "=" + text + "': expected key=value");
          }

          if (key.equals(STARTED_AT) && Dates.parse(value) == null) {
            throw UserException.usage(
                "Invalid started_at '"
                    + value
                    + "': expected a date with the year first, such as 2026-03-04 or 2026-03-04T05:06:07Z");
          }

          labels.put(key, value);
        });
    return labels;
  }

  /** The three keys that are columns may come in any letter case. */
  static String key(String name) {
    String lower = name.strip().toLowerCase(Locale.ROOT);
    return List.of(APP, SERIES, STARTED_AT).contains(lower) ? lower : name.strip();
  }
}
