package io.proflake.format.tau;

import io.proflake.format.Numbers;
import io.proflake.format.Run;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A run's metadata. Threads differ in what they record, so the lowest that has a key gives it. */
final class Metadata {
  static final String START = "Starting Timestamp";
  static final String HOST = "Hostname";

  // Keys can be numbered by rank or time step. Those past this many characters are left out.
  private static final int MOST_CHARACTERS = 1 << 20;

  private record Value(int rank, int thread, String text) {}

  private final Map<String, Value> values = new LinkedHashMap<>();
  private long characters;

  void put(int rank, int thread, String key, String text) {
    Value old = values.get(key);
    if (old != null && (old.rank() < rank || (old.rank() == rank && old.thread() <= thread))) {
      return;
    }

    long added =
        old == null ? key.length() + text.length() + 1 : text.length() - old.text().length();
    if (characters + added <= MOST_CHARACTERS
        || key.equals(START)
        || key.equals(HOST)
        || key.equals("Executable")) {
      characters += added;
      values.put(key, new Value(rank, thread, text));
    }
  }

  /** The value, if rank 0 has one. */
  @Nullable String ofFirstRank(String key) {
    Value value = values.get(key);
    return value == null || value.rank() != 0 ? null : value.text();
  }

  void write(Run run, Tally tally) {
    values.forEach((key, value) -> run.param(key, value.text()));
    String executable = get("Executable");
    if (executable != null) {
      run.app(executable.substring(executable.lastIndexOf('/') + 1));
    }

    double start = stamp(get(START));
    if (!Double.isNaN(start)) {
      run.startedAt(Instant.EPOCH.plus((long) start, ChronoUnit.MICROS));
      if (ofFirstRank(START) != null) {
        run.mark(Run.ID, Long.toString((long) start));
      }
    }

    String threads = get("OMP_MAX_THREADS");
    if (threads != null) {
      tally.openMpThreads(Numbers.index(threads));
    }
  }

  /** Microseconds since 1970; unknown if the value cannot be that, as with a clock since boot. */
  static double stamp(@Nullable String text) {
    double micros = text == null ? Double.NaN : Numbers.parse(text);
    return micros > 6e14 && micros < 7e15 ? micros : Double.NaN;
  }

  private @Nullable String get(String key) {
    Value value = values.get(key);
    return value == null ? null : value.text();
  }
}
