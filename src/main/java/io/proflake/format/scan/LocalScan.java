package io.proflake.format.scan;

import io.proflake.format.Dump;
import io.proflake.format.FolderFormat;
import io.proflake.format.Problem;
import io.proflake.model.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Reads local dumps without Spark. A dump of many files is read on all cores. */
public final class LocalScan {
  private static final int FEWEST_FILES_PER_PIECE = 128;

  private final Storage storage = new LocalStorage();
  private final List<Examiner> examiners = new ArrayList<>();
  private final ScanOptions options;
  private final Request request;
  private final Labels labels;
  private final Listener listener;

  /** For each unit, hears its jobs, then their rows, all on the calling thread. */
  public interface Listener {
    void job(Job job, List<Problem> warnings);

    /** Takes the current row of {@code rows}, and must not move on from it. */
    void row(Job job, Rows rows);

    /** A problem that belongs to no job. */
    void problem(Problem problem);

    default void passedOver(int files) {}
  }

  private LocalScan(ScanOptions options, Set<Table> wanted, Listener listener) {
    this.options = options;
    this.request = Request.of(wanted);
    this.labels = new Labels(options);
    this.listener = listener;
  }

  /** Throws {@link io.proflake.model.UserException} if a path does not exist. */
  public static void read(
      List<String> paths, ScanOptions options, Set<Table> wanted, Listener listener) {
    new LocalScan(options, wanted, listener).read(paths);
  }

  private void read(List<String> paths) {
    Walker walker = new Walker(storage, options);
    try (Neighbours neighbours = new Neighbours(storage, options)) {
      for (Root root : Root.namedApart(Root.resolve(storage, paths))) {
        List<Problem> problems = new ArrayList<>();
        Stop start = walker.start(root, problems);
        problems.forEach(listener::problem);
        walker.walk(
            start,
            step -> {
              step.problems().forEach(listener::problem);
              listener.passedOver(step.passedOver());
              step.units().forEach(unit -> read(unit, neighbours));
            });
      }
    } finally {
      examiners.forEach(Examiner::close);
    }
  }

  private void read(Unit unit, Neighbours neighbours) {
    List<Outcome> pieces = readApart(split(unit));
    Outcome whole = pieces.size() == 1 ? pieces.get(0) : examiner(0).join(unit, pieces);
    whole.problems().forEach(listener::problem);
    listener.passedOver(whole.passedOver());
    IdentityHashMap<Found, Job> jobs = new IdentityHashMap<>();
    for (Found found : neighbours.best(unit, whole)) {
      Job job = labels.job(unit, found);
      jobs.put(found, job);
      listener.job(job, found.warnings());
    }

    // Joining puts the run that the pieces share first, unless finishing it failed.
    int unshared = 0;
    for (Outcome piece : pieces) {
      for (Found found : piece.jobs()) {
        unshared += piece.isShare(found) ? 0 : 1;
      }
    }

    Job shared = whole.jobs().size() > unshared ? jobs.get(whole.jobs().get(0)) : null;
    for (int i = 0; i < pieces.size() && !whole.failed(); i++) {
      Map<Integer, Job> byRun = new HashMap<>();
      for (Found found : pieces.get(i).jobs()) {
        Job job = pieces.get(i).isShare(found) ? shared : jobs.get(found);
        if (job != null) {
          byRun.put(found.run(), job);
        }
      }

      tell(examiner(i).rows(), byRun);
    }
  }

  private void tell(Rows rows, Map<Integer, Job> byRun) {
    int run = -1;
    Job job = null;
    while (rows.next()) {
      if (rows.run() != run) {
        run = rows.run();
        job = byRun.get(run);
      }

      if (job != null) {
        listener.row(job, rows);
      }
    }
  }

  /** About one piece for each core, since each piece's rows wait in an examiner of its own. */
  private List<Unit> split(Unit unit) {
    int files = unit.dump().files().size();
    int count =
        Math.min(Runtime.getRuntime().availableProcessors(), files / FEWEST_FILES_PER_PIECE);
    if (unit.format() == null || count < 2) {
      return List.of(unit);
    }

    FolderFormat format = (FolderFormat) examiner(0).formats().named(unit.format());
    List<Unit> pieces = new ArrayList<>();
    for (Dump piece : format.split(unit.dump(), (files + count - 1) / count)) {
      pieces.add(new Unit(unit.home(), unit.format(), piece, true, unit.alone(), false));
    }

    return pieces.size() == 1 ? List.of(unit) : pieces;
  }

  private List<Outcome> readApart(List<Unit> pieces) {
    List<CompletableFuture<Outcome>> others = new ArrayList<>();
    for (int i = 1; i < pieces.size(); i++) {
      Examiner examiner = examiner(i);
      Unit piece = pieces.get(i);
      others.add(
          CompletableFuture.supplyAsync(
              () -> examiner.read(piece, request), work -> new Thread(work).start()));
    }

    List<Outcome> outcomes = new ArrayList<>(List.of(examiner(0).read(pieces.get(0), request)));
    for (CompletableFuture<Outcome> other : others) {
      outcomes.add(other.join());
    }

    return outcomes;
  }

  private Examiner examiner(int index) {
    while (examiners.size() <= index) {
      examiners.add(new Examiner(storage, options));
    }

    return examiners.get(index);
  }
}
