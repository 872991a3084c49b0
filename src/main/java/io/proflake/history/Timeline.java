package io.proflake.history;

import com.dynatrace.hash4j.hashing.Hashing;
import io.proflake.stats.Samples;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * When a history ran and with what, for telling the series that an incident hit from those that it
 * spared. Times are microseconds since 1970.
 *
 * @param courses the runs of each measure
 * @param settings each value that a rarely changing param has had, in order
 * @param commits for each commit that it ran, a hash and the time of the first such run
 */
public record Timeline(List<Course> courses, List<Setting> settings, byte[] commits) {
  public static final Timeline NONE = new Timeline(List.of(), List.of(), new byte[0]);

  /** The runs before a moment that give the old level, and the most after it that give the new. */
  private static final int RUNS_BEFORE = 5;

  private static final int RUNS_AFTER = 3;
  private static final int POINT_BYTES = Long.BYTES + Float.BYTES;

  /**
   * One measure, run by run.
   *
   * @param metric null for the time
   * @param points each run's time, and the logarithm of its figure, in which more is worse
   */
  public record Course(@Nullable String metric, byte[] points) {
    static Course of(History history) {
      ByteBuffer points = ByteBuffer.allocate(POINT_BYTES * history.runs().size());
      for (int run = 0; run < history.runs().size(); run++) {
        points
            .putLong(history.runs().get(run).runMicros())
            .putFloat((float) Math.log(history.times()[run]));
      }

      return new Course(history.measured().metric(), points.array());
    }

    private @Nullable Move moveAt(long time, long longestGap) {
      ByteBuffer runs = ByteBuffer.wrap(points);
      int count = points.length / POINT_BYTES;
      int at = 0;
      while (at < count && runs.getLong(at * POINT_BYTES) < time) {
        at++;
      }

      if (at < RUNS_BEFORE
          || at == count
          || runs.getLong(at * POINT_BYTES) - runs.getLong((at - 1) * POINT_BYTES) > longestGap) {
        return null;
      }

      double[] logs =
          IntStream.range(at - RUNS_BEFORE, Math.min(count, at + RUNS_AFTER))
              .mapToDouble(run -> runs.getFloat(run * POINT_BYTES + Long.BYTES))
              .toArray();
      return new Move(
          Samples.median(logs, RUNS_BEFORE, logs.length) - Samples.median(logs, 0, RUNS_BEFORE),
          Samples.noise(logs, 0, RUNS_BEFORE));
    }
  }

  /** By how much a measure got worse, and its noise before that, both as logarithms. */
  public record Move(double worsening, double noise) {}

  /** The value is null from when the param is no longer stated. */
  public record Setting(String key, @Nullable String value, long since) {}

  static Timeline of(Histories all, List<History> measures) {
    List<RunProfile> runs = all.runs();
    Map<Long, Long> firstRuns = new LinkedHashMap<>();
    for (int run = 0; run < runs.size(); run++) {
      for (Map.Entry<String, String> commit : all.params().revision(run).entrySet()) {
        firstRuns.putIfAbsent(hash(commit.getValue()), runs.get(run).runMicros());
      }
    }

    ByteBuffer commits = ByteBuffer.allocate(2 * Long.BYTES * firstRuns.size());
    firstRuns.forEach((hash, time) -> commits.putLong(hash).putLong(time));
    return new Timeline(
        measures.stream().map(Course::of).toList(), all.params().settings(runs), commits.array());
  }

  public static long hash(String commit) {
    return Hashing.komihash5_0().hashCharsToLong(commit);
  }

  /** The time of its first run of each commit, by the commit's {@link #hash}. */
  public Map<Long, Long> firstRuns() {
    Map<Long, Long> times = new HashMap<>();
    for (ByteBuffer pairs = ByteBuffer.wrap(commits); pairs.hasRemaining(); ) {
      times.put(pairs.getLong(), pairs.getLong());
    }

    return times;
  }

  /** The time by which it had run all these commits. */
  public long firstRun(Collection<String> wanted) {
    long[] hashes = wanted.stream().mapToLong(Timeline::hash).toArray();
    long time = Long.MIN_VALUE;
    for (ByteBuffer pairs = ByteBuffer.wrap(commits); pairs.hasRemaining(); ) {
      boolean found = ArrayUtils.contains(hashes, pairs.getLong());
      long ran = pairs.getLong();
      time = found ? Math.max(time, ran) : time;
    }

    return time;
  }

  /**
   * How each of these measures moved at a time, if it ran on both sides of it with no longer gap.
   */
  public List<Move> movesAt(Set<@Nullable String> metrics, long time, long longestGap) {
    return courses.stream()
        .filter(course -> metrics.contains(course.metric))
        .map(course -> course.moveAt(time, longestGap))
        .filter(Objects::nonNull)
        .toList();
  }

  public Map<String, String> settingsAt(long time) {
    Map<String, String> values = new HashMap<>();
    for (Setting setting : settings) {
      if (setting.since <= time) {
        values.compute(setting.key, (key, old) -> setting.value);
      }
    }

    return values;
  }

  /** With values that held for all its runs. */
  public Timeline with(Map<String, String> constant) {
    List<Setting> all = new ArrayList<>(settings);
    all.removeIf(setting -> constant.containsKey(setting.key));
    new TreeMap<>(constant)
        .forEach((key, value) -> all.add(new Setting(key, value, Long.MIN_VALUE)));
    return new Timeline(courses, all, commits);
  }
}
