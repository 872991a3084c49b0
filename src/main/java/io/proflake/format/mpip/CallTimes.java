package io.proflake.format.mpip;

import io.proflake.format.DumpException;
import io.proflake.format.Limits;
import io.proflake.model.Sink;
import io.proflake.model.Summary;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Adds up call sites by rank: those of one path, and those of one MPI call. */
final class CallTimes {
  private static final int FLUSH_AT = 100_000;

  private record Key(int rank, List<String> path) {}

  private record Sum(double calls, double seconds) {
    Sum plus(Sum other) {
      return new Sum(calls + other.calls, seconds + other.seconds);
    }
  }

  private final Map<List<String>, List<String>> paths = new LinkedHashMap<>();
  private final Map<Key, Sum> sums = new LinkedHashMap<>();
  private String call = "";
  private long characters;

  boolean any() {
    return !call.isEmpty();
  }

  void add(int rank, List<String> path, double calls, double seconds, Sink sink, long line)
      throws DumpException {
    String next = path.get(path.size() - 1);
    // A full report is sorted by call, so a large one need not be held whole.
    if (rank != Sink.NONE && sums.size() >= FLUSH_AT && !next.equals(call)) {
      flush(sink);
    }

    call = next;
    if (paths.putIfAbsent(path, path) == null) {
      characters += next.length() + (long) Integer.BYTES * path.size();
      Limits.NAME_BYTES.check(characters, line);
    }

    sums.merge(new Key(rank, paths.getOrDefault(path, path)), new Sum(calls, seconds), Sum::plus);
    Limits.ENTRIES.check(sums.size(), line);
  }

  void flush(Sink sink) {
    Map<Key, Sum> flat = new LinkedHashMap<>();
    sums.forEach(
        (key, sum) -> {
          int depth = key.path.size();
          flat.merge(new Key(key.rank, key.path.subList(depth - 1, depth)), sum, Sum::plus);
          if (depth > 1 && key.rank == Sink.NONE) {
            sink.callpath(key.path, Summary.means(sum.calls, sum.seconds, sum.seconds));
          } else if (depth > 1) {
            sink.callpath(key.rank, 0, key.path, sum.calls, sum.seconds, sum.seconds);
          }
        });
    flat.forEach(
        (key, sum) -> {
          if (key.rank == Sink.NONE) {
            sink.timer(key.path.get(0), Summary.means(sum.calls, sum.seconds, sum.seconds));
          } else {
            sink.timer(key.rank, 0, key.path.get(0), sum.calls, sum.seconds, sum.seconds);
          }
        });
    sums.clear();
  }
}
