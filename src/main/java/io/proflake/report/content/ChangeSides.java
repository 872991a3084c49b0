package io.proflake.report.content;

import io.proflake.report.content.OverviewRows.History;
import io.proflake.report.content.OverviewRows.Run;
import io.proflake.report.content.OverviewRows.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.jspecify.annotations.Nullable;

/**
 * The fetched runs that give a change's old level (side 0) and its new one (side 1). A side may
 * have only some of its runs, or none.
 */
public final class ChangeSides {
  private final History history;
  private final Step step;
  private final List<List<Integer>> sides = List.of(new ArrayList<>(), new ArrayList<>());

  public ChangeSides(History history, Step step) {
    this.history = history;
    this.step = step;

    // The change detector skips runs without a time, and its offsets do too.
    List<Integer> judged = new ArrayList<>();
    List<Integer> positions = new ArrayList<>();
    Integer start = null;
    for (int place = 0; place < history.runs().size(); place++) {
      Run run = history.runs().get(place);
      if (step.metric() != null || (run.time() != null && run.time() > 0)) {
        int position = run.position() - (place - judged.size());
        judged.add(place);
        positions.add(position);
        if (run.job().equals(step.job())) {
          start = position;
        }
      }
    }

    List<Integer> bounds = step.levelBounds();
    for (int i = 0; start != null && i < judged.size(); i++) {
      int offset = positions.get(i) - start;
      for (int side = 0; side < 2; side++) {
        if (offset >= bounds.get(2 * side) && offset < bounds.get(2 * side + 1)) {
          sides.get(side).add(judged.get(i));
        }
      }
    }
  }

  /** The places of a side's runs among the history's, in order. */
  public List<Integer> places(int side) {
    return sides.get(side);
  }

  /** A step's own job, or the first after a drift had levelled off. */
  public @Nullable String firstOfNewLevel() {
    return !step.isDrift() ? step.job() : places(1).isEmpty() ? null : job(places(1).get(0));
  }

  /** The job of a side whose run time is typical. The two next to the change may be outliers. */
  public @Nullable String typicalJob(int side) {
    double[] times = history.judgedTimes();
    double[] level = places(side).stream().mapToDouble(run -> times[run]).toArray();
    return nearest(
        side, times, step.isOfRunTime() ? step.level(side) : new Median().evaluate(level));
  }

  /** The job of a side that is typical in what changed, of which these are the runs' values. */
  public @Nullable String typicalJob(int side, double[] changed) {
    return nearest(side, changed, step.level(side));
  }

  private @Nullable String nearest(int side, double[] values, double level) {
    // A metric is often the same in every run. The run next to the change then differs least.
    return places(side).stream()
        .filter(run -> Double.isFinite(values[run]))
        .min(
            Comparator.<Integer>comparingDouble(run -> Math.abs(values[run] - level))
                .thenComparingInt(run -> side == 0 ? -run : run))
        .map(this::job)
        .orElse(null);
  }

  private String job(int place) {
    return history.runs().get(place).job();
  }
}
