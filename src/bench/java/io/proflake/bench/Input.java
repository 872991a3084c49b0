package io.proflake.bench;

import io.proflake.generate.AmrexWriter;
import io.proflake.generate.Apps;
import io.proflake.generate.History;
import io.proflake.generate.TauWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.commons.io.FileUtils;

/** The made-up dumps. Each set is written once, and is the same on every machine. */
enum Input {
  RUN(Kind.TAU, 1, 1, 640, 600),
  LOG(Kind.LONG_LOG, 1, 1, 64, 12),
  ARCHIVE(Kind.TAU, 10, 20, 100, 200),
  SHORT_HISTORY(Kind.AMREX, 10, 10, 64, 12),
  LONG_HISTORY(Kind.AMREX, 100, 100, 64, 12),
  BARELY_MEDIUM(Kind.TAU, 5, 20, 20, 200),
  BASE(Kind.TAU, 5, 20, 32, 200),
  MORE_JOBS(Kind.TAU, 50, 20, 32, 200),
  MORE_RANKS(Kind.TAU, 5, 20, 320, 200),
  MORE_TIMERS(Kind.TAU, 5, 20, 32, 2000),
  MANY_FILES(Kind.TAU, 1, 1, 100_000, 50),
  IPM(Kind.IPM, 1, 1, 16_384, IpmWriter.TIMERS),
  MANY_ROWS(Kind.TAU, 10, 25, 200, 1000);

  static final Path FOLDER = Path.of(System.getProperty("bench.folder")).toAbsolutePath();
  private static final int NAME_LENGTH = 100;

  private enum Kind {
    TAU,
    AMREX,
    LONG_LOG,
    IPM
  }

  final int series;
  final int nights;
  final int ranks;
  final int timers;
  private final Kind kind;

  Input(Kind kind, int series, int nights, int ranks, int timers) {
    this.kind = kind;
    this.series = series;
    this.nights = nights;
    this.ranks = ranks;
    this.timers = timers;
  }

  Path folder() {
    return FOLDER.resolve("input").resolve(name().toLowerCase(Locale.ROOT));
  }

  Path folder(int seriesNumber, int night) {
    return folder().resolve("case-" + seriesNumber).resolve(History.date(night).toString());
  }

  Path log() {
    return folder(0, 0).resolve("run.log");
  }

  long jobs() {
    return (long) series * nights;
  }

  /** The rows of the table {@code timers}, for a format that has a row for each rank. */
  long rows() {
    return jobs() * ranks * timers;
  }

  double megabytes() {
    return (double) FileUtils.sizeOfDirectory(folder().toFile()) / 1e6;
  }

  void generate() throws IOException {
    Path done = Path.of(folder() + Result.text(".%d-%d-%d-%d", series, nights, ranks, timers));
    if (!Files.exists(done) || !Files.exists(folder())) {
      System.err.println("Writing " + folder());
      Files.deleteIfExists(done);
      FileUtils.deleteDirectory(folder().toFile());
      for (int job = 0; job < jobs(); job++) {
        write(job / nights, job % nights);
      }

      Files.createFile(done);
    }
  }

  void write(int seriesNumber, int night) throws IOException {
    Path to = folder(seriesNumber, night);
    History history =
        new History(
            night + 1,
            seriesNumber,
            seed ->
                kind == Kind.TAU
                    ? Apps.wide(seed, timers, NAME_LENGTH).ranks(ranks)
                    : Apps.plume(seed, ranks));
    switch (kind) {
      case TAU -> TauWriter.write(history.run(night), to);
      case AMREX -> AmrexWriter.write(history.run(night), to.resolve("run.log"));
      case LONG_LOG -> AmrexWriter.write(history.run(night), log(), 1_000_000_000);
      case IPM -> IpmWriter.write(ranks, to.resolve("run.ipm.xml"));
    }
  }
}
