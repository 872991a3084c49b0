package io.proflake.format.scan;

import io.proflake.format.Problem;
import io.proflake.model.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads local dumps on the calling thread, without Spark. */
public final class LocalScan {
  private LocalScan() {}

  /** For each unit, hears its jobs, then their rows. */
  public interface Listener {
    void job(Job job, List<Problem> warnings);

    /** Takes the current row of {@code rows}, and must not move on from it. */
    void row(Job job, Rows rows);

    /** A problem that belongs to no job. */
    void problem(Problem problem);

    default void passedOver(int files) {}
  }

  /** Throws {@link io.proflake.model.UserException} if a path does not exist. */
  public static void read(
      List<String> paths, ScanOptions options, Set<Table> wanted, Listener listener) {
    Storage storage = new LocalStorage();
    Walker walker = new Walker(storage, options);
    Labels labels = new Labels(options);
    try (Examiner examiner = new Examiner(storage, options);
        Neighbours neighbours = new Neighbours(storage, options)) {
      for (Root root : Root.namedApart(Root.resolve(storage, paths))) {
        List<Problem> problems = new ArrayList<>();
        Stop start = walker.start(root, problems);
        problems.forEach(listener::problem);
        walker.walk(
            start,
            step -> {
              step.problems().forEach(listener::problem);
              listener.passedOver(step.passedOver());
              for (Unit unit : step.units()) {
                Outcome outcome = examiner.read(unit, Request.of(wanted));
                outcome.problems().forEach(listener::problem);
                listener.passedOver(outcome.passedOver());
                Map<Integer, Job> jobs = new HashMap<>();
                for (Found found : neighbours.best(unit, outcome)) {
                  Job job = labels.job(unit, found);
                  jobs.put(found.run(), job);
                  listener.job(job, found.warnings());
                }

                for (Rows rows = examiner.rows(); rows.next(); ) {
                  Job job = jobs.get(rows.run());
                  if (job != null) {
                    listener.row(job, rows);
                  }
                }
              }
            });
      }
    }
  }
}
