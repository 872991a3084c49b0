package io.proflake.lake.ingest;

import io.proflake.lake.records.StoredJob;
import io.proflake.lake.records.TaskRecord;
import io.proflake.scan.JobLabeller;
import io.proflake.scan.options.ScanOptions;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Works out the labels of a batch's jobs. */
final class LabelPlanner {
  private final JobLabeller labeller;
  private final boolean paramsGiven;
  private final Map<String, StoredJob> jobs;
  private final PendingCommit commit;
  private final Set<String> sources = new HashSet<>();

  /** Relabels jobs in the map and in the commit. */
  LabelPlanner(ScanOptions options, Map<String, StoredJob> jobs, PendingCommit commit) {
    this.labeller = new JobLabeller(options);
    this.paramsGiven = !options.params().isEmpty();
    this.jobs = jobs;
    this.commit = commit;
  }

  /**
   * Records that this item's dump still exists. The labels of its jobs are then taken from it, and
   * not from copies.
   */
  void present(IngestItem item) {
    sources.add(item.source());
  }

  /** A run's entry in its item's record, with the labels that are stated for it now. */
  TaskRecord.Entry entry(IngestItem item, String job, String path, Map<String, String> inArchive) {
    return new TaskRecord.Entry(
        job, path, inArchive, labeller.of(item.requireTask(), item.relative(path), inArchive));
  }

  /** Counts the run if its path does not fit the path pattern. */
  void checkPattern(IngestItem item, TaskRecord.Entry entry, IngestSummary summary) {
    String relative = item.relative(entry.path());
    if (labeller.misses(relative)) {
      summary.patternMissed(relative);
    }
  }

  /**
   * Applies an entry's labels to its job. The labels of a copy are ignored if the dump that the job
   * was read from is still there.
   */
  void apply(IngestItem item, TaskRecord.Entry entry) {
    StoredJob job = jobs.get(entry.job());
    if (job == null) {
      return;
    }

    // The item of a job that was read from an archive is the archive.
    String origin =
        sources.contains(job.source())
            ? job.source()
            : job.source().replaceFirst("(?s)!(/.*)?$", "");
    StoredJob relabelled = job.relabelled(entry.labels());
    if ((origin.equals(item.source()) || !sources.contains(origin))
        && !relabelled.labels().equals(job.labels())) {
      jobs.put(job.name(), relabelled);
      commit.relabel(job.name());
    }
  }

  /** Whether an item whose files are unchanged may have other labels than its jobs do. */
  boolean mayRelabel(IngestItem item, TaskRecord record) {
    for (TaskRecord.Entry entry : record.runs()) {
      Map<String, String> labels = restated(item, entry).labels();
      if (paramsGiven || (!labels.isEmpty() && !labels.equals(entry.labels()))) {
        return true;
      }
    }

    return false;
  }

  /** Gives an unchanged item's jobs the labels that are stated now. */
  void relabel(IngestItem item, TaskRecord record) {
    List<TaskRecord.Entry> runs = record.runs().stream().map(run -> restated(item, run)).toList();
    runs.forEach(entry -> apply(item, entry));
    if (!runs.equals(record.runs())) {
      commit.add(new PendingCommit.TaskRow(item, record.withRuns(runs), true, null));
    }
  }

  private TaskRecord.Entry restated(IngestItem item, TaskRecord.Entry entry) {
    return entry(item, entry.job(), entry.path(), entry.stated());
  }
}
