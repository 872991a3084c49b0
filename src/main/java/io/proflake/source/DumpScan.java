package io.proflake.source;

import io.proflake.format.scan.Root;
import io.proflake.format.scan.Unit;
import io.proflake.format.scan.Walker;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Lists the folders, and deals them out: many small ones to a task, a large job over many. */
final class DumpScan implements Scan, Batch {
  private static final long SMALL_FOLDER_BYTES = 16L << 20;

  private final Dumps dumps;
  private final DumpReaderFactory readers;
  private final @Nullable List<String> jobs;
  private final String filters;
  private InputPartition @Nullable [] partitions;

  DumpScan(Dumps dumps, DumpReaderFactory readers, @Nullable List<String> jobs, String filters) {
    this.dumps = dumps;
    this.readers = readers;
    this.jobs = jobs;
    this.filters = filters;
  }

  @Override
  public StructType readSchema() {
    return readers.columns();
  }

  @Override
  public String description() {
    return "Paths: "
        + readers.options().paths()
        + ", PushedFilters: "
        + filters
        + (readers.totals() == null ? "" : ", PushedAggregates: " + readers.totals().totals());
  }

  @Override
  public Batch toBatch() {
    return this;
  }

  @Override
  public CustomMetric[] supportedCustomMetrics() {
    return Metrics.all();
  }

  @Override
  public InputPartition[] planInputPartitions() {
    if (partitions == null) {
      List<Work> work = new ArrayList<>();
      dumps.walk(
          Root.namedApart(dumps.roots()),
          stop -> jobs == null || jobs.stream().anyMatch(stop::mayHold),
          step -> add(step, work));
      partitions =
          Tasks.pack(dumps.spark(), work, Work::cost, 2).stream()
              .map(pack -> new Work.Partition(pack, jobs))
              .toArray(InputPartition[]::new);
    }

    return partitions;
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return readers;
  }

  private void add(Walker.Step step, List<Work> work) {
    List<Unit> units = step.units().stream().filter(unit -> Work.wanted(unit, jobs)).toList();
    long cost = units.stream().mapToLong(Unit::cost).sum();
    if (!step.problems().isEmpty()) {
      work.add(new Work(null, List.of(), step.problems(), 0));
    }

    if (cost > SMALL_FOLDER_BYTES) {
      for (Unit unit : units) {
        // A job's own row needs all of its pieces.
        for (Unit piece : readers.measures() ? dumps.walker().split(unit) : List.of(unit)) {
          work.add(new Work(null, List.of(piece), List.of(), piece.cost()));
        }
      }
    } else if (cost > 0) {
      work.add(new Work(step.stop(), List.of(), List.of(), cost));
    }
  }
}
