package io.proflake.lake.ingest;

import io.proflake.format.DumpFile;
import io.proflake.format.Span;
import io.proflake.lake.records.LakeIndex;
import io.proflake.lake.records.TaskRecord;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the lake has on record for the items of one round.
 *
 * @param postponed the items whose records were not fetched, because the driver would have held too
 *     many runs. They wait for a later batch
 */
record TaskRecords(Map<String, TaskRecord> byId, Set<IngestItem> postponed) {
  static final TaskRecords NONE = new TaskRecords(Map.of(), Set.of());

  /** A record with up to this many runs is always fetched at once. */
  private static final int FEW_RUNS = 4;

  static TaskRecords lookUp(LakeIndex index, Collection<IngestItem> items, int mostRuns) {
    Set<String> ids = new HashSet<>();
    items.forEach(item -> ids.addAll(ids(item)));
    LakeIndex.Tasks small = index.taskRecords(ids, Math.max(FEW_RUNS, mostRuns / items.size()));

    Set<String> larger = new HashSet<>();
    Set<IngestItem> postponed = new HashSet<>();
    long runs = 0;
    for (IngestItem item : items) {
      int own = ids(item).stream().mapToInt(id -> small.runsOfLarger().getOrDefault(id, 0)).sum();
      if (own > 0 && runs > 0 && runs + own > mostRuns) {
        postponed.add(item);
      } else if (own > 0) {
        larger.addAll(ids(item));
        runs += own;
      }
    }

    Map<String, TaskRecord> records = new HashMap<>(small.records());
    records.putAll(index.taskRecords(larger, Integer.MAX_VALUE).records());
    return new TaskRecords(records, postponed);
  }

  private static List<String> ids(IngestItem item) {
    return Stream.of(item.id(), item.uncompressedId()).distinct().toList();
  }

  boolean has(IngestItem item) {
    return byId.containsKey(item.id());
  }

  TaskRecord of(IngestItem item) {
    return byId.getOrDefault(item.id(), TaskRecord.NEVER);
  }

  /** By source, the runs that the item's files held earlier, also before they were compressed. */
  Map<String, List<Span.Extent>> probes(IngestItem item) {
    Map<String, List<Span.Extent>> probes = new HashMap<>(of(item).extents());
    List<Span.Extent> uncompressed =
        byId.getOrDefault(item.uncompressedId(), TaskRecord.NEVER)
            .extents()
            .get(DumpFile.uncompressed(item.source()));
    if (uncompressed != null) {
      probes.putIfAbsent(item.source(), uncompressed);
    }

    return probes;
  }
}
