package io.proflake.format.caliper;

import io.proflake.format.CallTree;
import io.proflake.format.DumpException;
import io.proflake.format.DumpFile;
import io.proflake.format.Limits;
import io.proflake.format.Reading;
import io.proflake.format.Remedy;
import io.proflake.format.Run;
import io.proflake.format.Trait;
import io.proflake.model.Sink;
import io.proflake.model.Table;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Collects all that a stream or a json-split file says before writing it, because the rank count
 * that the means need comes last.
 */
final class ProfileCollector {
  /** The names under which an attribute's unit is given. */
  static final List<String> UNIT_KEYS = List.of("attribute.unit", "time.unit");

  private final CallTree tree = new CallTree();
  private final Globals globals = new Globals();
  private final SpotStatistics statistics = new SpotStatistics(tree);
  private final ThreadPathTimes ranks = new ThreadPathTimes(tree);
  private final Counters rankCounters = new Counters(tree);
  private final Counters meanCounters = new Counters(tree);
  private final Map<Integer, Map<String, Integer>> pthreads = new HashMap<>();
  private final Map<KnownAttribute, String> units = new EnumMap<>(KnownAttribute.class);
  private final Map<Integer, String> hosts = new TreeMap<>();
  private boolean hasRecords;
  private boolean hasThreads;
  private boolean sampled;
  private long pthreadCount;
  private double longest;
  private int highestRank = Sink.NONE;
  private @Nullable String cut;
  private long cutLine;

  CallTree tree() {
    return tree;
  }

  /** The path that continues a parent's with this region. A timer's name is one line. */
  int region(int parent, String name, long line) throws DumpException {
    return tree.child(parent, name.replace('\n', ' '), line);
  }

  Globals globals() {
    return globals;
  }

  void unit(KnownAttribute field, String unit) {
    units.putIfAbsent(field, unit);
  }

  void cutAt(long line, String what) {
    if (cut == null) {
      cut = what + ". Was the job killed, or the copy cut short? " + Remedy.CUT_SHORT;
      cutLine = line;
    }
  }

  void markSampled() {
    sampled = true;
  }

  boolean hasRecords() {
    return hasRecords;
  }

  /** The largest inclusive time, once the run has been written. */
  double longest() {
    return longest;
  }

  void add(Measurement measurement) throws DumpException {
    int rank = measurement.index(KnownAttribute.RANK);
    if (measurement.text(KnownAttribute.RANK) != null) {
      highestRank = Math.max(highestRank, rank);
      String host = measurement.text(KnownAttribute.HOST);
      if (host != null && !host.isBlank()) {
        hosts.putIfAbsent(rank, StringUtils.left(host, 255));
        Limits.ENTRIES.check(hosts.size(), measurement.line());
      }
    }

    // The timeseries channel repeats paths.
    String channel = measurement.text(KnownAttribute.CHANNEL);
    hasRecords = true;
    if (channel != null && !channel.equals("regionprofile")) {
      return;
    }

    RankThread thread = new RankThread(rank, thread(rank, measurement));
    if (measurement.text(KnownAttribute.INCL_AVG) == null) {
      ranks.add(thread, measurement);
      rankCounters.add(thread, measurement.path(), measurement.metrics());
    } else if (measurement.path() != CallTree.TOP) {
      statistics.add(thread.thread(), measurement);
      meanCounters.add(RankThread.AVERAGE, measurement.path(), measurement.metrics());
    }
  }

  /** Returns the run, which the caller keeps; null if the file has no records. */
  @Nullable Run write(DumpFile file, Reading reading) throws DumpException {
    if (statistics.isEmpty() && ranks.isEmpty()) {
      explainEmpty(file, reading);
      return null;
    }

    Run run = reading.run();
    int stated = globals.ranks();
    int seen = statistics.isEmpty() ? highestRank + 1 : statistics.ranksSeen();
    int count = stated > 0 ? stated : Math.max(1, seen);
    if (seen > count && statistics.isEmpty()) {
      count = seen;
    }

    writeRows(run, file, count);
    globals.describe(run.ranks(count), longest);
    if (count != stated) {
      run.param("ranks_inferred", "true");
    }

    if (sampled || ranks.isSampled() || globals.isSampled()) {
      run.trait(Trait.SAMPLED);
    }

    if (cut != null) {
      run.trait(Trait.OMITS_SMALL_TIMERS).partial(file, cutLine, cut);
    }

    return run;
  }

  private void writeRows(Run run, DumpFile file, int rankCount) {
    Sink sink = run.rows();
    if (statistics.isEmpty()) {
      run.threads(hasThreads ? ranks.threads() : 0);
      longest = ranks.write(sink, units, globals.hasNanosecondClock());
    } else {
      longest = statistics.write(sink, rankCount);
    }

    Counters counters = statistics.isEmpty() ? rankCounters : meanCounters;
    if (counters.overflowed()) {
      run.warn(
          file,
          0,
          "its metrics other than time are left out: they are too many to hold at once. Select"
              + " fewer with cali-query");
    } else if (sink.wants(Table.COUNTERS)) {
      counters.write(sink, rankCount);
    }

    if (hosts.isEmpty() && !globals.host().isEmpty()) {
      // Rank 0 writes the file, unless each rank writes its own.
      hosts.put(ranks.onlyRank(), globals.host());
    }

    hosts.forEach(sink::host);
  }

  /**
   * OpenMP numbers its threads. A pthread's id is an address, so those are numbered as they come.
   */
  private int thread(int rank, Measurement measurement) throws DumpException {
    String pthread = measurement.text(KnownAttribute.PTHREAD);
    hasThreads |= pthread != null || measurement.text(KnownAttribute.OMP_THREAD) != null;
    if (pthread == null) {
      return measurement.index(KnownAttribute.OMP_THREAD);
    }

    Map<String, Integer> numbers = pthreads.computeIfAbsent(rank, key -> new HashMap<>());
    String id = StringUtils.left(pthread, 40);
    if (numbers.putIfAbsent(id, numbers.size()) == null) {
      Limits.ENTRIES.check(++pthreadCount, measurement.line());
    }

    return numbers.getOrDefault(id, 0);
  }

  private void explainEmpty(DumpFile file, Reading reading) throws DumpException {
    if (cut != null) {
      throw new DumpException(cutLine, "no region's time can be read: " + cut);
    } else if (ranks.isSampled()) {
      throw new DumpException(
          0,
          "no sample lies in a marked region, and call stacks are read only from json-split. Run"
              + " with CALI_CONFIG=hatchet-sample-profile,output.format=json-split and, from Caliper 2.14 on,"
              + " add callpath=true to that");
    } else if (hasRecords) {
      throw new DumpException(
          0,
          "no record has both a region and its exclusive time (sum#time.duration) or statistics"
              + " (avg#inclusive#sum#time.duration); other Caliper profiles are not read. "
              + CaliperFormat.EXPORT);
    }

    reading.warn(
        file,
        0,
        "this Caliper file has no records. Did the run enter a marked region? Mark one, or use hatchet-sample-profile");
  }
}
