package io.proflake.generate;

import static io.proflake.generate.MadeRun.ROOT;

import java.util.Locale;

/** Made-up applications. Each call gives a fresh run to change and write. */
public final class Apps {
  // Timers of plume.
  public static final String STEP = "Plume::timeStep()";
  public static final String CHEMISTRY = "Chemistry::react()";
  public static final String ADVECTION = "Advection::fluxes()";
  public static final String SMOOTHER = "MLPoisson::Fsmooth()";
  public static final String HALO = "FillBoundary_finish()";
  public static final String OUTPUT = "VisMF::Write(FabArray)";

  private Apps() {}

  /** A reacting-flow code with AMReX's kind of timers, on 64 ranks: about 300 s. */
  public static MadeRun plume(long seed) {
    return plume(seed, 64);
  }

  /** The same problem on this many ranks. Output does not scale, and reductions grow. */
  public static MadeRun plume(long seed, int ranks) {
    double share = 64.0 / ranks;
    String solve = "MLMG::solve()";
    return new MadeRun("Plume", seed)
        .ranks(ranks)
        .version("2.3")
        .timer(ROOT, "Plume::initData()", 1, 1 + 3 * share)
        .timer(ROOT, STEP, 400, 5 * share)
        .timer(STEP, CHEMISTRY, 800, 88 * share)
        .timer(STEP, ADVECTION, 1200, 64 * share)
        .timer(STEP, "Diffusion::apply()", 800, 27 * share)
        .timer(STEP, solve, 400, 9 * share)
        .timer(solve, SMOOTHER, 51200, 46 * share)
        .timer(solve, "ParallelAllReduce::Max()", 3200, 1.1 * StrictMath.log(ranks))
        .timer(STEP, HALO, 64000, 17 * StrictMath.cbrt(share * share))
        .timer(STEP, "AmrCore::regrid()", 40, 2 + 6 * share)
        .timer(ROOT, OUTPUT, 10, 14)
        .imbalance(CHEMISTRY, 0.08)
        .waitsIn(HALO);
  }

  /** An ocean model with MPI timers and one uneven routine, on 8 ranks: about 600 s. */
  public static MadeRun tide(long seed) {
    return new MadeRun("tide", seed)
        .ranks(8)
        .version("5.1")
        .timer(ROOT, "MPI_Init()", 1, 0.8)
        .timer(ROOT, "read_bathymetry", 1, 6)
        .timer(ROOT, "step", 2880, 4)
        .timer("step", "momentum", 2880, 170)
        .timer("step", "tracers", 2880, 125)
        .timer("step", "sea_ice", 2880, 70)
        .timer("step", "free_surface", 2880, 105)
        .timer("free_surface", "MPI_Allreduce()", 86400, 14)
        .timer("momentum", "MPI_Waitall()", 11520, 9)
        .timer("tracers", "MPI_Waitall()", 5760, 6)
        .timer(ROOT, "write_history", 24, 18)
        .timer("write_history", "MPI_Gatherv()", 96, 3)
        .timer(ROOT, "MPI_Finalize()", 1, 0.1)
        .imbalance("sea_ice", 0.4)
        .waitsIn("MPI_Allreduce()");
  }

  /** For benchmarks: this many timers, the root among them, with names of this length. */
  public static MadeRun wide(long seed, int timers, int nameLength) {
    MadeRun run = new MadeRun("wide", seed);
    String arguments = "const Field<double, 3> &, Box, int, ".repeat(nameLength / 30 + 1);
    for (int timer = 1; timer < timers; timer++) {
      String head = String.format(Locale.ROOT, "void wide::Solver::kernel%d(", timer);
      String name =
          head + arguments.substring(0, Math.max(0, nameLength - head.length() - 1)) + ")";
      run.timer(ROOT, name, 1 + (Clock.mix(timer) >>> 1) % 100_000, 50.0 / timer);
    }

    return run;
  }
}
