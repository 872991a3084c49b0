package io.proflake.bench;

import io.proflake.Dumps;
import io.proflake.Nightly;
import io.proflake.Proflake;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** A lake that gains ten runs a night. As under cron, each night is given the whole tree. */
final class Nights implements AutoCloseable {
  private static final int NEW_JOBS = 10;
  private static final int ROUNDS = 3;

  private final Input input;
  private final Path lake = Scratch.fresh();
  private final double first;
  private int night;
  private Spark.Cost last;

  private Nights(Input input) throws Exception {
    this.input = input;
    this.night = input.nights;
    close();
    this.first = Race.seconds(() -> nightly(lake, input.folder(), input.jobs()));
  }

  static List<Result> tenMore() throws Exception {
    try (Nights few = new Nights(Input.SHORT_HISTORY);
        Nights many = new Nights(Input.LONG_HISTORY)) {
      few.next();
      Race race = Race.of(0, ROUNDS, many::next, few::next);
      return List.of(
          race.result(
              "`nightly` adding 10 jobs to 10,000",
              "adding 10 jobs to 100",
              1.5,
              Result.text(
                  "%s; the first `nightly` of the 10,000 took %.0f s", many.last, many.first)));
    }
  }

  /** Opens the lake anew, as a new process would. */
  static void nightly(Path lake, Path dumps, long newJobs) {
    Nightly done =
        Proflake.at(Spark.session(), lake.toString()).nightly(Dumps.at(dumps.toString()));
    Check.equal("problems", List.of(), done.ingested().problems());
    Check.equal("jobs added", newJobs, done.ingested().added());
    Check.equal("a report", true, done.report() != null);
    done.findings().collectAsList();
  }

  private void next() throws Exception {
    for (int series = 0; series < NEW_JOBS; series++) {
      input.write(series, night);
    }

    night++;
    last = Spark.cost(() -> nightly(lake, input.folder(), NEW_JOBS));
  }

  /** Takes the added runs out of the input, also those of a benchmark that was killed. */
  @Override
  public void close() throws IOException {
    for (int series = 0; series < NEW_JOBS; series++) {
      for (int added = 0; added <= ROUNDS; added++) {
        FileUtils.deleteDirectory(input.folder(series, input.nights + added).toFile());
      }
    }
  }
}
