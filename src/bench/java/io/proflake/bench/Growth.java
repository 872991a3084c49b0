package io.proflake.bench;

import io.proflake.lake.Lake;
import io.proflake.model.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Large input in a small heap. Each is timed once, into a new lake, after a warm-up. */
final class Growth {
  private Growth() {}

  static List<Result> tenfold() throws Exception {
    nightly(Input.BASE);
    Spark.Cost base = nightly(Input.BASE);
    List<Result> results = new ArrayList<>();
    for (Input input : List.of(Input.MORE_JOBS, Input.MORE_RANKS, Input.MORE_TIMERS)) {
      Spark.Cost cost = nightly(input);
      results.add(
          new Result(
              "`nightly` of " + shape(input),
              cost.seconds(),
              shape(Input.BASE),
              base.seconds(),
              12,
              Result.text("%,d rows; %s", input.rows(), cost)));
    }

    return results;
  }

  static List<Result> files() throws Exception {
    return ingest(
        "one job of 100,000 rank files", Input.MANY_FILES, Table.TIMERS, Input.MANY_FILES.rows());
  }

  static List<Result> ipm() throws Exception {
    return ingest(
        "a 2 GB IPM log",
        Input.IPM,
        Table.MESSAGES,
        (long) Input.IPM.ranks * IpmWriter.MESSAGES_PER_RANK);
  }

  static List<Result> rows() throws Exception {
    return ingest("50 M rows", Input.MANY_ROWS, Table.TIMERS, Input.MANY_ROWS.rows());
  }

  private static Spark.Cost nightly(Input input) throws Exception {
    Path lake = Scratch.fresh();
    Spark.Cost cost = Spark.cost(() -> Nights.nightly(lake, input.folder(), input.jobs()));
    Check.equal(
        "rows",
        input.rows(),
        Lake.open(Spark.session(), lake.toString()).snapshot().table(Table.TIMERS).count());
    System.err.println(Result.text("%s: %.0f s", shape(input), cost.seconds()));
    return cost;
  }

  private static List<Result> ingest(String what, Input input, Table table, long rows)
      throws Exception {
    Ingests.ingest(Ingests.lake(), Ingests.smallJob(0), 1);
    Lake lake = Ingests.lake();
    Spark.Cost cost = Spark.cost(() -> Ingests.ingest(lake, input.folder(), input.jobs()));
    Check.equal("rows", rows, lake.snapshot().table(table).count());
    return List.of(
        Result.finished(
            "`ingest` of " + what,
            cost.seconds(),
            Result.text(
                "%,d rows from %,.0f MB; commits: %d; %s",
                rows, input.megabytes(), lake.snapshot().version() + 1, cost)));
  }

  private static String shape(Input input) {
    return Result.text(
        "%,d jobs × %,d ranks × %,d timers", input.jobs(), input.ranks, input.timers);
  }
}
