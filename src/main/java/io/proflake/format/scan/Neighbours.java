package io.proflake.format.scan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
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
  private final Map<String, Unit> units = new HashMap<>();
  private final Set<String> unread = new LinkedHashSet<>();
  private final Map<String, List<Found>> runsByUnit = new HashMap<>();
  private final IdentityHashMap<Found, String> unitOfRun = new IdentityHashMap<>();
  private Forms forms = new Forms(List.of());
  private String folder = "";
  private @Nullable Examiner examiner;

  public Neighbours(Storage storage, ScanOptions options) {
    this.storage = storage;
    this.options = options;
  }

  /** The unit's jobs, less the lesser forms. */
  public List<Found> best(Unit unit, Outcome outcome) {
    List<Found> best = new ArrayList<>();
    Forms own = new Forms(outcome.jobs());
    for (Found job : outcome.jobs()) {
      if (!hidden(unit, job, outcome.isShare(job), own)) {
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

  private boolean hidden(Unit unit, Found job, boolean share, Forms own) {
    // A share does not know its run's form: that may depend on what the other pieces found.
    Stop home = unit.home();
    if ((share ? unit.alone() : job.form() == 0)
        || Archive.named(unit.source())
        || !Paths.within(job.place(), home.root().folder())) {
      return false;
    }

    if (!job.place().equals(folder)) {
      enter(job.place(), home);
    }

    String key = unit.key();
    unread.stream().filter(other -> !other.equals(key)).toList().forEach(this::runs);
    if (!share) {
      return examiner().formats().hidden(job, own.betterThan(job)) || hiddenByOthers(job, key);
    }

    return unitOfRun.entrySet().stream()
            .anyMatch(
                other ->
                    !other.getValue().equals(key)
                        && other.getKey().facts().format().equals(job.facts().format()))
        && runs(key).stream().limit(1).anyMatch(whole -> hiddenByOthers(whole, key));
  }

  private boolean hiddenByOthers(Found run, String key) {
    return examiner()
        .formats()
        .hidden(
            run,
            forms.betterThan(run).stream()
                .filter(other -> !key.equals(unitOfRun.get(other)))
                .toList());
  }

  private void enter(String place, Stop home) {
    folder = place;
    units.clear();
    unread.clear();
    runsByUnit.clear();
    unitOfRun.clear();
    forms = new Forms(List.of());
    Stop stop = new Stop(home.root(), folder, Map.of(), home.trees(), 0);
    for (Unit unit : new Walker(storage, options).step(stop).units()) {
      if (unit.home().folder().equals(folder) && !Archive.named(unit.source())) {
        units.put(unit.key(), unit);
        unread.add(unit.key());
      }
    }
  }

  private List<Found> runs(String key) {
    Unit unit = units.get(key);
    if (unit != null && unread.remove(key)) {
      List<Found> runs = examiner().read(unit, Request.of(Set.of())).jobs();
      runsByUnit.put(key, runs);
      runs.forEach(forms::add);
      runs.forEach(run -> unitOfRun.put(run, key));
    }

    return runsByUnit.getOrDefault(key, List.of());
  }

  private Examiner examiner() {
    if (examiner == null) {
      examiner = new Examiner(storage, options);
    }

    return examiner;
  }
}
