package io.proflake.lake.repair;

import io.proflake.format.Problem;
import io.proflake.lake.records.LakeJson;
import io.proflake.lake.records.RecordsLayout;
import io.proflake.lake.records.RunOccurrence;
import io.proflake.lake.records.StoredJob;
import io.proflake.model.Table;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Works out what is left of one job of a damaged lake. It needs no Spark session. */
final class JobSalvage {
  /** The kind of an output row that names rows to leave out: job, their kind, and their file. */
  static final String DROP = "drop";

  /** The kind of an output row that says what is wrong with a job. */
  static final String FINDING = "finding";

  /**
   * A run of more files is written by several tasks, so its rows of one kind lie in several files.
   */
  private static final int FILES_PER_TASK = 256;

  private static final String AGAIN = ". The next ingest reads it again, if its dump still exists";

  private final String name;
  private final Losses losses;
  private final Map<String, List<Evidence>> byKind = new HashMap<>();
  private final List<Row> output = new ArrayList<>();

  /**
   * What the lake as a whole has lost.
   *
   * @param exact false if the log no longer says which files are current, so that the surviving
   *     ones may hold several copies or versions of a job
   * @param largeFiles whether any file is so large that a job's rows may run on into the next
   * @param revision for the jobs that are changed
   */
  record Losses(List<LostFile> files, boolean exact, boolean largeFiles, String revision, long now)
      implements Serializable {}

  /**
   * One bookkeeping row of the job, or a summary of its other rows of one kind in one file.
   *
   * @param content the row's document, or a digest of the rows
   * @param params of a job's own row; for an examined dump, the labels stated there
   * @param lowestRank -1 if a row has no rank
   */
  record Evidence(
      String kind,
      String file,
      long written,
      String content,
      Map<String, String> params,
      int lowestRank,
      int highestRank) {}

  private JobSalvage(String name, List<Evidence> evidence, Losses losses) {
    this.name = name;
    this.losses = losses;
    evidence.stream()
        .sorted(Comparator.comparingLong(Evidence::written).reversed())
        .forEach(one -> byKind.computeIfAbsent(one.kind(), kind -> new ArrayList<>()).add(one));
  }

  /** The kinds whose rows are summarised, and kept as they are unless a DROP row names them. */
  static List<String> bulkKinds() {
    return Stream.concat(
            Table.measurements().stream().map(Table::sqlName), Stream.of(RecordsLayout.PROBLEMS))
        .toList();
  }

  /** The job's bookkeeping rows for the repaired table, and its DROP and FINDING rows. */
  static List<Row> of(String job, List<Evidence> evidence, Losses losses) {
    JobSalvage salvage = new JobSalvage(job, evidence, losses);
    salvage.judge();
    return salvage.output;
  }

  private void judge() {
    List<RunOccurrence> seen = documents(RecordsLayout.SEEN, RunOccurrence.class);
    seen.forEach(occurrence -> output.add(RecordsLayout.seen(occurrence)));
    List<RunOccurrence> tombstones = documents(RecordsLayout.FORGOTTEN, RunOccurrence.class);
    List<StoredJob> jobs = documents(RecordsLayout.JOBS, StoredJob.class);
    boolean hasRows = bulkKinds().stream().anyMatch(byKind::containsKey);

    if (!tombstones.isEmpty()) {
      output.add(RecordsLayout.forgotten(tombstones.get(0)));
      keepKnown(tombstones.get(0), seen);
      dropAllRows();
    } else if (!jobs.isEmpty()) {
      keepKnown(RunOccurrence.reconstructed(jobs.get(0)), seen);
      keepJob(jobs, seen);
    } else if (seen.isEmpty()) {
      dropAllRows();
      if (hasRows) {
        finding("is left out, since nothing says which run it was" + AGAIN);
      }
    } else if (hasRows
        || (mayHaveLost(RecordsLayout.JOBS, 0) && mayHaveLost(Table.TIMERS.sqlName(), 0))) {
      keepWithoutOwnRow(seen);
    }
    // Otherwise the job has only occurrences, which is how the first release stored a forgotten
    // job. Nothing more needs to be kept.
  }

  private void keepJob(List<StoredJob> versions, List<RunOccurrence> seen) {
    StoredJob job = versions.get(0);
    boolean inPieces = seen.stream().anyMatch(occurrence -> occurrence.files() > FILES_PER_TASK);
    Set<String> lost = new TreeSet<>();
    Set<String> doubtful = new TreeSet<>();
    for (String kind : bulkKinds()) {
      boolean absent = !byKind.containsKey(kind);
      if (!keepOneVersion(kind)) {
        (inPieces ? lost : doubtful).add(kind);
      } else if ((absent
              && kind.equals(Table.TIMERS.sqlName())
              && job.detail() != null
              && job.damaged() == null)
          || ((absent || losses.exact())
              && lostFiles(kind).anyMatch(file -> file.surelyHeld(name)))) {
        lost.add(kind);
      } else if ((absent || inPieces || losses.largeFiles())
          && mayHaveLost(kind, job.ingestedAt())) {
        doubtful.add(kind);
      }
    }

    String problem = null;
    if (!lost.isEmpty()) {
      problem = "has lost rows of " + String.join(", ", lost);
    } else if (!doubtful.isEmpty()) {
      problem = "may have lost rows of " + String.join(", ", doubtful);
    } else if (versions.stream()
        .anyMatch(other -> !other.fingerprint().equals(job.fingerprint()))) {
      problem = "was replaced lately, and may have kept rows of its earlier state";
    }

    // Without its warnings a job still has all its numbers.
    lost.remove(RecordsLayout.PROBLEMS);
    keep(
        problem == null ? job : job.asDamaged(losses.revision(), !lost.isEmpty()),
        all(RecordsLayout.JOBS).get(0).params(),
        problem);
  }

  private void keepWithoutOwnRow(List<RunOccurrence> seen) {
    // Guess which occurrence the job was read from: the most detailed form and, of those, the one
    // with the most files.
    RunOccurrence own =
        Collections.min(
            seen,
            Comparator.comparingInt(RunOccurrence::form)
                .thenComparing(RunOccurrence::files, Comparator.reverseOrder()));
    Map<String, String> labels =
        all(RecordsLayout.EXAMINED).stream().map(Evidence::params).findFirst().orElse(Map.of());
    bulkKinds().forEach(this::keepOneVersion);
    keep(
        StoredJob.reconstructed(own, losses.revision(), losses.now(), labels),
        Map.of(),
        "has lost its row in jobs, with its date, size and params");
  }

  private void keep(StoredJob job, Map<String, String> params, @Nullable String problem) {
    output.add(RecordsLayout.job(job, params));
    if (byKind.containsKey(RecordsLayout.ACCEPTED)
        || lostFiles(RecordsLayout.ACCEPTED).anyMatch(file -> file.surelyHeld(name))) {
      Optional<String> reason =
          all(RecordsLayout.ACCEPTED).stream().map(Evidence::content).findFirst();
      output.add(RecordsLayout.accepted(name, reason.filter(text -> !text.isEmpty()).orElse(null)));
    }

    if (problem != null) {
      finding(problem);
      String warning = "the lake was damaged, and this job " + problem + AGAIN;
      output.add(RecordsLayout.problem(new Problem(job.source(), 0, false, warning), name, null));
    }
  }

  /** Makes sure that the next ingest recognises the run's bytes. */
  private void keepKnown(RunOccurrence own, List<RunOccurrence> seen) {
    if (seen.stream().noneMatch(other -> other.fingerprint().equals(own.fingerprint()))) {
      output.add(RecordsLayout.seen(own));
    }
  }

  /**
   * Drops copies and older versions of the job's rows of one kind, and returns false if there were
   * versions that differ. Files with separate ranks are pieces of one version.
   */
  private boolean keepOneVersion(String kind) {
    List<Evidence> kept = new ArrayList<>();
    boolean agree = true;
    for (Evidence rows : losses.exact() ? List.<Evidence>of() : all(kind)) {
      boolean copy = kept.stream().anyMatch(other -> other.content().equals(rows.content()));
      if (!copy && kept.stream().allMatch(other -> haveSeparateRanks(other, rows))) {
        kept.add(rows);
      } else {
        agree &= copy;
        drop(rows);
      }
    }

    return agree;
  }

  private static boolean haveSeparateRanks(Evidence a, Evidence b) {
    return a.highestRank() < b.lowestRank() || b.highestRank() < a.lowestRank();
  }

  private boolean mayHaveLost(String kind, long ingestedAt) {
    return lostFiles(kind).anyMatch(file -> file.mayHaveHeld(name, ingestedAt));
  }

  private Stream<LostFile> lostFiles(String kind) {
    return losses.files().stream().filter(file -> file.kind().equals(kind));
  }

  /** Newest first. */
  private List<Evidence> all(String kind) {
    return byKind.getOrDefault(kind, List.of());
  }

  private <T> List<T> documents(String kind, Class<T> type) {
    return all(kind).stream()
        .map(Evidence::content)
        .distinct()
        .map(json -> LakeJson.read(json, type))
        .toList();
  }

  private void dropAllRows() {
    bulkKinds().forEach(kind -> all(kind).forEach(this::drop));
  }

  private void drop(Evidence rows) {
    output.add(RecordsLayout.note(DROP, name, rows.kind(), rows.file()));
  }

  private void finding(String problem) {
    output.add(RecordsLayout.note(FINDING, name, "", problem));
  }
}
