package io.proflake.source;

import io.proflake.format.Problem;
import io.proflake.format.scan.Examiner;
import io.proflake.format.scan.Found;
import io.proflake.format.scan.Job;
import io.proflake.format.scan.Labels;
import io.proflake.format.scan.Neighbours;
import io.proflake.format.scan.Outcome;
import io.proflake.format.scan.Request;
import io.proflake.format.scan.Unit;
import io.proflake.format.scan.Walker;
import io.proflake.model.Table;
import io.proflake.model.UserException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a partition of {@code format("proflake")}, and applies its mode to what is refused. */
final class WorkCursor implements UnitCursor {
  private static final Logger LOG = LoggerFactory.getLogger(ProflakeSource.class);

  private final ReadOptions options;
  private final Work.Partition partition;
  private final Request request;
  private final Walker walker;
  private final Examiner examiner;
  private final Neighbours neighbours;
  private final Labels labels;
  private final Iterator<Work> work;
  private final Deque<Unit> units = new ArrayDeque<>();
  private final List<Problem> problems = new ArrayList<>();
  private final List<Found> found = new ArrayList<>();
  private final List<Job> jobs = new ArrayList<>();
  private long refusals;

  WorkCursor(SparkStorage storage, ReadOptions options, Work.Partition partition, Request request) {
    this.options = options;
    this.partition = partition;
    this.request = request;
    this.walker = new Walker(storage, options.scan());
    this.examiner = new Examiner(storage, options.scan());
    this.neighbours = new Neighbours(storage, options.scan());
    this.labels = new Labels(options.scan());
    this.work = partition.work().iterator();
  }

  @Override
  public boolean next() {
    problems.clear();
    found.clear();
    jobs.clear();
    while (units.isEmpty() && work.hasNext()) {
      take(work.next());
    }

    Unit unit = units.poll();
    if (unit != null) {
      Outcome outcome = examiner.read(unit, request);
      problems.addAll(outcome.problems());
      found.addAll(neighbours.best(unit, outcome));
      found.forEach(run -> jobs.add(labels.job(unit, run)));
    }

    problems.stream().filter(Problem::refused).forEach(this::refuse);
    return unit != null || !problems.isEmpty();
  }

  @Override
  public Map<Integer, String> names() {
    Map<Integer, String> names = new HashMap<>();
    found.forEach(run -> names.put(run.run(), run.name()));
    return names;
  }

  @Override
  public Examiner examiner() {
    return examiner;
  }

  @Override
  public long refusals() {
    return refusals;
  }

  List<Found> found() {
    return found;
  }

  List<Job> jobs() {
    return jobs;
  }

  /** Those that belong to no job. */
  List<Problem> problems() {
    return problems;
  }

  @Override
  public void close() {
    examiner.close();
    neighbours.close();
  }

  private void take(Work next) {
    problems.addAll(next.problems());
    units.addAll(next.units());
    if (next.folder() != null) {
      Walker.Step step = walker.step(next.folder());
      step.units().stream().filter(unit -> Work.wanted(unit, partition.jobs())).forEach(units::add);
      // The driver reported what it met, so only a failure of this second listing is news.
      problems.addAll(step.units().isEmpty() ? step.problems() : List.of());
    }
  }

  private void refuse(Problem problem) {
    if (options.failFast()) {
      throw new UserException(problem + " (mode is FAILFAST; PERMISSIVE skips such dumps)");
    }

    refusals++;
    if (options.table() != Table.PROBLEMS) {
      LOG.warn(
          "Skipped {} (option table=problems lists all)",
          problem.toString().replaceAll("\\p{Cntrl}", "?"));
    }
  }
}
