package io.proflake.report.page;

import io.proflake.report.content.OverviewRows.Step;
import io.proflake.report.content.ReportLimits;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of changes: those of the whole lake, or those of one incident. */
final class ChangesPage {
  private ChangesPage() {}

  /** In a large lake it has only the worst change of each incident. */
  static PageModel ofAll(ContentIndex index, List<IncidentCard> incidents) {
    boolean whole = index.content().overview().steps().size() <= ReportLimits.LISTED_STEPS;
    List<StepCard> steps =
        incidents.stream()
            .flatMap(
                incident -> whole ? incident.steps().stream() : Stream.of(incident.mostAffected()))
            .sorted(Comparator.comparing(StepCard::step, order()))
            .toList();
    String note =
        PageText.leftOut(
            steps.size(),
            StepCard.STATES.stream().mapToLong(index::stepsIn).sum(),
            "changes, the worst of each incident. Its own page has the others, and proflake changes lists them all");
    return new PageModel("changes", "Changes").put("changeGrid", table(steps, true, note));
  }

  static PageModel of(IncidentCard incident) {
    List<StepCard> steps =
        incident.steps().stream().sorted(Comparator.comparing(StepCard::step, order())).toList();
    List<String> names = incident.together().names();
    String note =
        PageText.leftOut(
                steps.stream().map(card -> card.step().history()).distinct().count(),
                incident.seriesCount(),
                "series; proflake changes --where incident=" + incident.name() + " lists them all")
            + (steps.stream().anyMatch(card -> card.level() != card.step().after())
                ? " Where a change has shrunk, the column Change has what is left of it."
                : "");
    return new PageModel("changes", incident.title())
        .put("incident", incident)
        .put("formerNames", String.join(", ", names.subList(1, names.size())))
        .put("changeGrid", table(steps, false, note));
  }

  private static Comparator<Step> order() {
    return Comparator.comparing((Step step) -> !step.needsAttention())
        .thenComparing(Step::incident, Comparator.reverseOrder())
        .thenComparingDouble(step -> -step.severity());
  }

  private static @Nullable HtmlTable table(List<StepCard> steps, boolean ofMany, String note) {
    return HtmlTable.of("changes", steps)
        .word(
            "Incident",
            card -> ofMany ? Cell.link(card.step().incident(), card.incident()) : Cell.text(""))
        .word("State", card -> Cell.badge(card.state(), card.state()))
        .name("Series", card -> Cell.link(card.series(), card.page()))
        .figure("Change", card -> card.size(card.level()))
        .prose("What happened", card -> Cell.of(card.story()))
        .foundBy(card -> ofMany ? String.join(" ", card.step().together().names()) : "")
        .build(
            note
                + (steps.stream().anyMatch(card -> card.step().timer() != null)
                    ? " A change marked (timer) is that of one timer, as a part of the whole run, and is not clear in the run's total."
                    : ""));
  }
}
