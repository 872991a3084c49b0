package io.proflake.report.page;

import io.proflake.analysis.digest.Incident;
import io.proflake.history.Story;
import io.proflake.report.content.OverviewRows.Cause;
import io.proflake.report.content.OverviewRows.Step;
import io.proflake.report.content.OverviewRows.Together;
import io.proflake.report.page.Cell.Link;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Changes that began together, as the front page prints them. The worst comes first. */
record IncidentCard(List<StepCard> steps) {
  private static final int MOST_LISTED = 3;

  /**
   * The incidents of these changes: those that show in a whole run, then recent ones, then the
   * worst.
   */
  static List<IncidentCard> of(List<StepCard> steps) {
    return steps.stream()
        .sorted(
            Comparator.comparing((StepCard card) -> card.step().timer() != null)
                .thenComparingDouble(card -> -card.step().severity()))
        .collect(
            Collectors.groupingBy(
                card -> card.step().incident(), TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(IncidentCard::new)
        .sorted(
            Comparator.comparing((IncidentCard card) -> !card.any(Step::headline))
                .thenComparing(card -> !card.any(Step::recent))
                .thenComparingDouble(card -> -card.severity()))
        .toList();
  }

  private boolean any(Predicate<Step> test) {
    return steps.stream().map(StepCard::step).anyMatch(test);
  }

  private double severity() {
    return steps.stream().mapToDouble(card -> card.step().severity()).sum();
  }

  String name() {
    return worst().step().incident();
  }

  StepCard worst() {
    return steps.get(0);
  }

  /** Of its changes in the most pressing state, the largest: as it is now, if it is still slow. */
  StepCard mostAffected() {
    String state = state();
    return steps.stream()
        .filter(card -> card.state().equals(state))
        .max(
            Comparator.comparing((StepCard card) -> card.step().timer() == null)
                .thenComparingDouble(
                    card ->
                        Math.abs(
                            Math.log(
                                Objects.requireNonNullElse(card.runRatio(card.level()), 1.0)))))
        .orElseThrow();
  }

  Cell size() {
    StepCard card = mostAffected();
    Cell size = card.size(card.level());
    // A series that has gone further since is not at this change's level now.
    String when = card.level() == card.step().now() ? " now" : " or more";
    return Cell.ordered(size.plainText() + (card.step().isStillSlow() ? when : ""), size.order());
  }

  boolean several() {
    return steps.size() > 1 || seriesCount() > 1;
  }

  /** The most pressing state of its changes. */
  String state() {
    return steps.stream()
        .map(StepCard::state)
        .min(Comparator.comparingInt(StepCard.STATES::indexOf))
        .orElseThrow();
  }

  /** Its series by their most pressing state, such as "3 open, 9 fixed", whichever it lists. */
  String states() {
    if (!several()) {
      return state();
    }

    Map<String, Integer> urgency =
        worst().index().steps(name()).stream()
            .collect(
                Collectors.toMap(
                    Step::history, step -> StepCard.STATES.indexOf(step.state()), Math::min));
    long unfetched = seriesCount() - urgency.size();
    return urgency.values().stream()
            .distinct()
            .sorted()
            .map(
                state ->
                    PageText.count(Collections.frequency(urgency.values(), state))
                        + " "
                        + StepCard.STATES.get(state))
            .collect(Collectors.joining(", "))
        + (unfetched > 0 ? ", " + PageText.count(unfetched) + " other" : "");
  }

  String since() {
    return PageText.day(together().beganAt());
  }

  Together together() {
    return worst().step().together();
  }

  /** What its series share; empty if nothing is known. */
  String scope() {
    return StringUtils.capitalize(Objects.toString(together().scope(), ""));
  }

  long seriesCount() {
    return together().series();
  }

  String what() {
    Step step = worst().step();
    return (step.isDrift() ? "gradually " : "")
        + (step.metric() == null
            ? step.worse() ? "slower" : "faster"
            : (step.worse() ? "worse" : "better")
                + " in "
                + worst().subject()
                + (any(other -> !Objects.equals(other.metric(), step.metric()))
                    ? " and others"
                    : ""));
  }

  String title() {
    return PageText.count(seriesCount()) + " series " + what() + " since " + since();
  }

  /**
   * The timers that are most often the largest cause of its changes. Each links to its history in
   * the series of the worst change that it is a cause of.
   */
  Cell timers() {
    return Cell.list(commonestTimers().stream().map(this::timerLink).toList());
  }

  boolean hasTimers() {
    return !commonestTimers().isEmpty();
  }

  private Link timerLink(String timer) {
    String href =
        steps.stream()
            .filter(
                card ->
                    card.step().causes().stream().anyMatch(cause -> cause.timer().equals(timer)))
            .findFirst()
            .map(card -> card.links().timer(card.index().history(card.step()), timer))
            .orElse(null);
    return new Link(Story.shortened(timer), href);
  }

  /** The params that changed with at least half of its changes, and its commit ranges. */
  String cameWith() {
    List<String> params =
        Incident.usual(steps.stream().map(card -> card.step().briefParams()).toList());
    Stream<String> commits =
        new TreeMap<>(together().commits())
            .entrySet().stream().map(range -> range.getKey() + " " + range.getValue());
    return StepCard.arrows(
        Stream.concat(params.stream(), commits).collect(Collectors.joining("; ")));
  }

  List<StepCard> listed() {
    return steps.subList(0, Math.min(MOST_LISTED, steps.size()));
  }

  /** The change itself if it is alone, else the list of them. */
  String target() {
    String step = several() ? null : worst().page();
    return step == null ? SiteLinks.incident(name()) : step;
  }

  private Set<String> commonestTimers() {
    return Incident.commonest(
            steps.stream()
                .map(StepCard::step)
                .flatMap(
                    step ->
                        step.causes().stream()
                            .filter(cause -> cause.delta() * (step.after() - step.before()) > 0)
                            .limit(1))
                .map(Cause::timer),
            1)
        .keySet();
  }
}
