package io.proflake.format.tau;

import io.proflake.format.Limits;
import io.proflake.format.Run;
import io.proflake.format.Trait;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The statistics over all threads that are all a file has with {@code TAU_SUMMARY=1}. */
final class SummaryStatistics {
  private static final String TOTAL = "total";
  private static final String MEAN = "mean_all";
  private static final String MIN = "min_no_null";
  private static final String MAX = "max_no_null";
  private static final List<String> USED = List.of(TOTAL, MEAN, MIN, MAX);

  private final Map<String, Measurements> byEntity = new HashMap<>();

  static boolean uses(String entity) {
    return USED.contains(entity);
  }

  void put(String entity, Measurements measurements) {
    byEntity.put(entity, measurements);
  }

  boolean usable() {
    return !get(MEAN).metrics().isEmpty();
  }

  boolean whole() {
    return byEntity.size() == USED.size();
  }

  void writeRows(Run run, Tally tally) {
    List<String> metrics = get(MEAN).metrics();
    int leader = Metric.leader(metrics);
    for (int i = 0; i < metrics.size(); i++) {
      Metric metric = Metric.of(metrics.get(i), i == leader);
      ThreadProfile max = profile(MAX, i);
      profile(MEAN, i).writeMeans(run.rows(), metric, profile(MIN, i), max);
      if (metric.leads()) {
        tally.lasted(metric.seconds(max.top()));
        TauTraits.mark(run.trait(Trait.MEANS_OVER_THREADS), profile(MEAN, i));
      }
    }
  }

  /** This really counts threads: the file does not say how they fall into ranks. */
  void writeRanks(Run run) {
    double ranks = Math.rint(get(TOTAL).firstCalls() / get(MEAN).firstCalls());
    if (ranks >= 1 && ranks <= (double) Limits.RANKS.most()) {
      run.ranks((int) ranks).param("ranks_inferred", "true");
    }
  }

  private ThreadProfile profile(String entity, int metric) {
    ThreadProfile profile = new ThreadProfile();
    if (get(entity).metrics().equals(get(MEAN).metrics())) {
      get(entity).addTo(profile, metric);
    }

    return profile;
  }

  private Measurements get(String entity) {
    return byEntity.getOrDefault(entity, new Measurements());
  }
}
