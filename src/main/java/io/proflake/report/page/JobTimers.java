package io.proflake.report.page;

import io.proflake.history.Story;
import io.proflake.report.content.JobPageRows.Timer;
import io.proflake.report.content.OverviewRows.History;
import io.proflake.report.content.OverviewRows.Run;
import io.proflake.report.page.Cell.Link;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A job's top timers, and the ranks that their imbalance is blamed on. */
final class JobTimers {
  /** Imbalance that costs this part of the run is told at the top of the page. */
  private static final double NOTABLE = 0.02;

  /** A timer whose ranks differ by less than this part of the run has no culprit worth naming. */
  private static final double NEGLIGIBLE = 0.002;

  /** Rounding alone does not make one figure exceed another by this factor. */
  private static final double BEYOND_ROUNDING = 1.02;

  private final SiteLinks links;
  private final Run run;
  private final @Nullable History history;
  private final List<Timer> timers;
  private final Map<Integer, String> hosts = new HashMap<>();

  JobTimers(ContentIndex index, SiteLinks links, Run run) {
    this.links = links;
    this.run = run;
    this.history = index.history(run);
    this.timers = index.rows(index.content().details().timers(), run.job());
    index
        .rows(index.content().ranks().bins(), run.job())
        .forEach(bin -> hosts.putAll(bin.culpritHosts()));
  }

  void addTo(PageModel page) {
    double full =
        Math.max(
            ContentIndex.largest(timers, Timer::time),
            ContentIndex.largest(timers, timer -> timer.byInclusive() ? null : timer.max()));
    boolean oneRank = Objects.equals(run.ranks(), 1);
    boolean someIdle = timers.stream().anyMatch(Timer::hasIdleRanks);
    boolean mixed = timers.stream().map(Timer::measure).distinct().count() > 1;
    // The spread needs a mean of its own if it is of other ranks or another measure than the time.
    boolean ownMean =
        someIdle || timers.stream().anyMatch(timer -> timer.byInclusive() && timer.max() != null);
    boolean maxima = timers.stream().anyMatch(Timer::isMaximum);
    boolean spread = !oneRank && timers.stream().anyMatch(timer -> timer.max() != null);
    boolean onlyMean = spread && !ownMean && !maxima;
    String of =
        timers.stream().allMatch(timer -> timer.max() == null || !timer.byInclusive())
            ? ""
            : " inclusive";
    HtmlTable table =
        HtmlTable.of("timers", timers)
            .name("Timer", timer -> links.timerCell(history, timer.timer()))
            .figure("Share", timer -> Cell.percent(timer.share()))
            .picture("Time", timer -> bar(timer, full))
            .figure("Time (s)", timer -> Cell.number(onlyMean ? null : timer.time()))
            .word("Measure", timer -> Cell.text(mixed ? measure(timer) : ""))
            .figure("Ranks", timer -> Cell.count(someIdle ? timer.activeRanks() : null))
            .figure("Min" + of + " (s)", timer -> Cell.number(spread ? timer.min() : null))
            .figure(
                "Mean" + of + " (s)",
                timer -> Cell.number(onlyMean ? timer.time() : ownMean ? timer.mean() : null))
            .figure("Max" + of + " (s)", timer -> Cell.number(spread ? timer.max() : null))
            .name(
                "Culprit",
                timer ->
                    hasCulprit(timer)
                        ? Cell.ordered(culprit(timer), timer.culpritRank())
                        : Cell.text(""))
            .figure("Inclusive (s)", timer -> Cell.number(timer.inclusive() ? null : timer.incl()))
            .figure("Calls", timer -> Cell.count(timer.calls()))
            .build(
                timers.isEmpty()
                    ? ""
                    : PageText.leftOut(
                        timers.size(), timers.get(0).total(), "timers; proflake top lists more"));
    page.put("timerGrid", table)
        .put("imbalance", imbalance())
        .put("inclusive", timers.stream().anyMatch(Timer::inclusive))
        .put(
            "overlap",
            timers.stream()
                    .filter(timer -> !timer.inclusive())
                    .mapToDouble(timer -> Objects.requireNonNullElse(timer.share(), 0.0))
                    .sum()
                > BEYOND_ROUNDING)
        .put(
            "partlyEntered",
            timers.stream()
                .anyMatch(
                    timer ->
                        timer.min() != null
                            && timer.activeRanks() == null
                            && !timer.byInclusive()
                            && timer.time() != null
                            && timer.min() > BEYOND_ROUNDING * timer.time()))
        .put("sharesOfSamples", timers.stream().limit(1).anyMatch(this::hasShareOfPart))
        .put("sampled", timers.stream().anyMatch(Timer::sampled))
        .put("untimed", timers.stream().allMatch(timer -> timer.time() == null))
        .put("culprits", timers.stream().anyMatch(this::hasCulprit))
        .put("maxima", maxima)
        .put("someIdle", someIdle)
        .put("spread", spread && !maxima && of.isEmpty());
  }

  private static @Nullable Drawing bar(Timer timer, double full) {
    return timer.byInclusive()
        ? Drawing.bar(timer.time(), full)
        : Drawing.bar(timer.time(), timer.min(), timer.max(), full);
  }

  private static String measure(Timer timer) {
    return timer.isMaximum() ? "inclusive, maximum" : timer.inclusive() ? "inclusive" : "exclusive";
  }

  /**
   * A sampler may state shares of its own, which are of only the part of the run that it covered.
   */
  private boolean hasShareOfPart(Timer timer) {
    return timer.share() != null
        && timer.time() != null
        && run.time() != null
        && timer.share() * run.time() > BEYOND_ROUNDING * timer.time();
  }

  private boolean hasCulprit(Timer timer) {
    return timer.culpritRank() != null
        && cost(timer) >= NEGLIGIBLE * Objects.requireNonNullElse(run.time(), 0.0);
  }

  private String culprit(Timer timer) {
    String host = hosts.get(timer.culpritRank());
    return "rank "
        + timer.culpritRank()
        + (host == null ? "" : " on " + StringUtils.abbreviate(host, 40));
  }

  /** A sentence on the timer whose imbalance costs most, if that is notable; else null. */
  private @Nullable Cell imbalance() {
    double least = NOTABLE * Objects.requireNonNullElse(run.time(), Double.POSITIVE_INFINITY);
    return timers.stream()
        .filter(timer -> timer.culpritRank() != null && timer.min() != null && cost(timer) >= least)
        .max(Comparator.comparingDouble(JobTimers::cost))
        .map(this::sentence)
        .orElse(null);
  }

  private static double cost(Timer timer) {
    return Objects.requireNonNullElse(timer.timeLost(), 0.0);
  }

  private Cell sentence(Timer timer) {
    String who = StringUtils.capitalize(culprit(timer));
    return Cell.of(
        List.of(
            new Link(who + (timer.waiting() ? " comes last to " : " is the slowest in "), null),
            new Link(Story.shortened(timer.timer()), links.timer(history, timer.timer())),
            new Link(
                timer.waiting()
                    ? ": it spends "
                        + PageText.seconds(timer.min())
                        + " there, while others wait up to "
                        + PageText.seconds(timer.max())
                        + "."
                    : ": it takes "
                        + PageText.seconds(timer.max())
                        + ", against a mean of "
                        + PageText.seconds(timer.mean())
                        + (timer.hasIdleRanks()
                            ? " on the "
                                + PageText.count(timer.activeRanks())
                                + " ranks that ran it."
                            : "."),
                null)));
  }
}
