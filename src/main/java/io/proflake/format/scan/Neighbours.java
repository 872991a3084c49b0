package io.proflake.format.scan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells a reader without a lake whether a better form of a run lies beside it. The neighbours may
 * be another task's, so they are read again, for their facts alone.
 */
public final class Neighbours implements AutoCloseable {
  private final Storage storage;
  private final ScanOptions options;
  private final Map<String, List<Found>> runsByUnit = new HashMap<>();
  private String folder = "";
  private List<Unit> units = List.of();
  private @Nullable Examiner examiner;

  public Neighbours(Storage storage, ScanOptions options) {
    this.storage = storage;
    this.options = options;
  }

  /** The unit's jobs, less the lesser forms. */
  public List<Found> best(Unit unit, Outcome outcome) {
    List<Found> best = new ArrayList<>();
    for (Found job : outcome.jobs()) {
      if (!hidden(unit, job, outcome)) {
        best.add(job);
      }
    }

    return best;
  }

  @Override
  public void close() {
    if (examiner != null) {
      examiner.close();
    }
  }

  private boolean hidden(Unit unit, Found job, Outcome outcome) {
    // A share does not know its run's form: that may depend on what the other pieces found.
    boolean share = outcome.isShare(job);
    Stop home = unit.home();
    if ((share ? unit.alone() : job.form() == 0)
        || Archive.named(unit.source())
        || !Paths.within(job.place(), home.root().folder())) {
      return false;
    }

    if (!job.place().equals(folder)) {
      folder = job.place();
      runsByUnit.clear();
      units =
          new Walker(storage, options)
              .step(new Stop(home.root(), folder, Map.of(), home.trees(), 0)).units().stream()
                  .filter(
                      other ->
                          other.home().folder().equals(folder) && !Archive.named(other.source()))
                  .toList();
    }

    List<Found> others = new ArrayList<>(share ? List.of() : outcome.jobs());
    units.stream()
        .filter(other -> !other.key().equals(unit.key()))
        .forEach(other -> others.addAll(runs(other)));
    if (!share) {
      return examiner().formats().hidden(job, others);
    }

    return others.stream().anyMatch(other -> other.facts().format().equals(job.facts().format()))
        && units.stream()
            .filter(whole -> whole.key().equals(unit.key()))
            .flatMap(whole -> runs(whole).stream().limit(1))
            .anyMatch(whole -> examiner().formats().hidden(whole, others));
  }

  private List<Found> runs(Unit unit) {
    return runsByUnit.computeIfAbsent(
        unit.key(), key -> examiner().read(unit, Request.of(Set.of())).jobs());
  }

  private Examiner examiner() {
    if (examiner == null) {
      examiner = new Examiner(storage, options);
    }

    return examiner;
  }
}
