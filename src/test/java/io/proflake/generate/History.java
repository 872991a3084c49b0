package io.proflake.generate;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/** A run a night, each in a folder named for its date. Nights count from 0. */
public final class History {
  /** The timer that {@link #planted} adds for a while. */
  public static final String NAN_CHECK = "Plume::checkForNaNs()";

  private static final LocalDate FIRST = LocalDate.of(2026, 1, 5);

  private record Change(int from, int until, Consumer<MadeRun> change) {}

  private final int nights;
  private final long seed;
  private final LongFunction<MadeRun> app;
  private final List<Change> changes = new ArrayList<>();
  private final Set<Integer> killed = new HashSet<>();

  /** A flat history of an application that is made from a seed, such as {@code Apps::plume}. */
  public History(int nights, long seed, LongFunction<MadeRun> app) {
    this.nights = nights;
    this.seed = seed;
    this.app = app;
  }

  /**
   * Ninety nights of {@link Apps#plume}. {@link #NAN_CHECK} costs 24 s from night 20 and is gone on
   * night 38. From night 65 a new compiler makes {@link Apps#CHEMISTRY} 40% slower. Nights 9, 51
   * and 78 are spikes, and night 45 is killed.
   */
  public static History planted(long seed) {
    return new History(90, seed, Apps::plume)
        .between(20, 38, run -> run.timer(Apps.STEP, NAN_CHECK, 400, 24))
        .from(65, run -> run.compiler("GNU 14.2.0").slower(Apps.CHEMISTRY, 1.4))
        .on(9, run -> run.slower(Apps.OUTPUT, 6))
        .on(51, run -> run.slower(Apps.HALO, 4))
        .on(78, run -> run.slower(Apps.OUTPUT, 4))
        .killed(45);
  }

  /** The name of a night's folder is this date. */
  public static LocalDate date(int night) {
    return FIRST.plusDays(night);
  }

  /** Changes the runs from one night up to, but not including, another. */
  public History between(int from, int until, Consumer<MadeRun> change) {
    changes.add(new Change(from, until, change));
    return this;
  }

  public History from(int night, Consumer<MadeRun> change) {
    return between(night, nights, change);
  }

  public History on(int night, Consumer<MadeRun> change) {
    return between(night, night + 1, change);
  }

  /** That night's AMReX log has no report, and TAU leaves nothing. */
  public History killed(int night) {
    killed.add(night);
    return this;
  }

  public MadeRun run(int night) {
    MadeRun run = app.apply(Clock.mix(seed) + night);
    run.start(date(night).atTime(2, 0).toInstant(ZoneOffset.UTC));
    for (Change change : changes) {
      if (night >= change.from && night < change.until) {
        change.change.accept(run);
      }
    }

    return run;
  }

  /** Writes {@code DATE/run.log} for every night. */
  public void writeAmrex(Path folder) throws IOException {
    writeAmrex(folder, 0, nights);
  }

  /** Writes some of the nights, as they would be in the whole history. */
  public void writeAmrex(Path folder, int from, int until) throws IOException {
    for (int night = from; night < until; night++) {
      Path file = folder.resolve(date(night) + "/run.log");
      if (killed.contains(night)) {
        AmrexWriter.writeKilled(run(night), file);
      } else {
        AmrexWriter.write(run(night), file);
      }
    }
  }

  /** Writes {@code DATE/profile.N.0.0}, with call paths, for every night. */
  public void writeTau(Path folder) throws IOException {
    for (int night = 0; night < nights; night++) {
      if (!killed.contains(night)) {
        TauWriter.writeWithPaths(run(night), folder.resolve(date(night).toString()));
      }
    }
  }
}
