package io.proflake.analysis.question;

import static io.proflake.sql.DataFrames.any;
import static org.apache.spark.sql.functions.col;

import io.proflake.analysis.derived.RunProfiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** The caveats that several analyses share. Each method gives a list that may be added to. */
public final class Notes {
  static final String INCLUSIVE =
      "There are no exclusive times, so these are inclusive ones, which overlap.";
  public static final String SAMPLED =
      "Time outside all instrumented code is divided among the functions that its samples fell in.";

  private Notes() {}

  /** The notes on a job, given its rows of timer_stats. */
  static List<String> on(Row job, Dataset<Row> timers) {
    List<String> notes = onPartial(job);
    if (!any(timers, col("time").isNotNull())) {
      notes.add("The dump holds no times. The timers and counters tables have what it does hold.");
      return notes;
    }
    notes.addAll(onFallbacks(timers));
    if (any(timers, col("time").isNull())) {
      notes.add("Some timers have no exclusive time in the dump, and so no time here.");
    }
    Integer ranks = job.getAs("ranks");
    if (any(timers, col("lacks_ranks"))) {
      notes.add(
          "The dump leaves out some ranks' rows of some timers. Their means are of the ranks that it lists, and their balance is unknown.");
    } else if (ranks != null) {
      for (Row few :
          timers.filter(col("ranks_counted").lt(ranks)).select("ranks_counted").takeAsList(1)) {
        boolean some = any(timers, col("ranks_counted").equalTo(ranks));
        notes.add(
            "The dump has the times of "
                + few.get(0)
                + " of the "
                + ranks
                + " ranks; "
                + (some
                    ? "a timer that its statistics of all ranks lack rests on those alone."
                    : "the others may differ."));
      }
    }

    return notes;
  }

  /**
   * The name of the job's total time if that is not a wall time, such as "sum of the timers";
   * otherwise null.
   */
  static @Nullable String totalName(Row job) {
    Map<String, String> traits = RunProfiles.map(job, "traits");
    return job.getAs("wall_time") == null && traits.containsKey("no_wall_time")
        ? traits.getOrDefault("total_name", "sum of the timers")
        : null;
  }

  static List<String> onTotal(Row job) {
    String total = totalName(job);
    return total == null
        ? List.of()
        : List.of(
            "The dump does not say how long the run took. The total here is the " + total + ".");
  }

  static List<String> onPartial(Row job) {
    List<String> notes = new ArrayList<>();
    if ("partial".equals(job.getAs("status"))) {
      notes.add(job.getAs("job") + " is partial: some of its dump is missing.");
    }
    return notes;
  }

  static List<String> onFallbacks(Dataset<Row> timers) {
    List<String> notes = new ArrayList<>();
    if (any(timers, col("inclusive"))) {
      notes.add(INCLUSIVE);
    }
    if (any(timers, col("sampled"))) {
      notes.add(SAMPLED);
    }
    return notes;
  }
}
