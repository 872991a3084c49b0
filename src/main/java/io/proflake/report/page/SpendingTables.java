package io.proflake.report.page;

import io.proflake.report.content.OverviewRows.Loss;
import io.proflake.report.content.OverviewRows.Ranked;
import io.proflake.report.content.OverviewRows.Totals;
import io.proflake.report.content.OverviewRows.Usage;
import io.proflake.report.content.ReportContent.Overview;
import io.proflake.report.content.ReportLimits;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The front page's tables of where the hours went, which were lost, and what scales. */
final class SpendingTables {
  private final ContentIndex index;
  private final SiteLinks links;
  private final Overview overview;
  private final Totals totals;

  SpendingTables(ContentIndex index, SiteLinks links) {
    this.index = index;
    this.links = links;
    this.overview = index.content().overview();
    this.totals = overview.total();
  }

  void addTo(PageModel page) {
    page.put("appGrid", apps())
        .put("usageGrid", usage())
        .put("usageCap", ReportLimits.USAGE)
        .put(
            "unmetered",
            totals.unmetered() == 0 ? "" : PageText.count(totals.unmetered(), "job", "jobs"))
        .put("wasteGrid", waste())
        .put(
            "lost",
            overview.waste().isEmpty() ? "" : PageText.number(overview.waste().get(0).total()))
        .put("studyGrid", studies());
  }

  private @Nullable HtmlTable waste() {
    List<Loss> losses = overview.waste();
    return HtmlTable.of("waste", losses)
        .name(
            "Job",
            loss ->
                loss.job() == null
                    ? Cell.text("allocation " + loss.allocation())
                    : Cell.link(loss.job(), links.job(loss.job())))
        .word("Kind", loss -> Cell.text(loss.kind().replace('_', ' ')))
        .figure("Lost core-hours", loss -> Cell.number(loss.lostCoreHours()))
        .prose("Advice", loss -> Cell.text(loss.advice()))
        .build(
            losses.size() < ReportLimits.USAGE
                ? ""
                : "The largest; proflake waste lists them all.");
  }

  private @Nullable HtmlTable studies() {
    List<Ranked> ranked = overview.ranking();
    ShortNames names = new ShortNames(ranked.stream().map(Ranked::study).toList());
    Set<String> drawn =
        index.content().scaling().studies().stream()
            .map(study -> study.study())
            .collect(Collectors.toSet());
    return HtmlTable.of("ranking", ranked)
        .name(
            "Study",
            one ->
                Cell.link(
                    names.of(one.study()),
                    drawn.contains(one.study())
                        ? SiteLinks.address("scaling.html", "at", SiteLinks.studyId(one.study()))
                        : null))
        .word("Kind", one -> Cell.text(one.kind()))
        .figure("From", one -> Cell.count(one.minScale()))
        .figure("To", one -> Cell.count(one.maxScale()))
        .figure("Efficiency there", one -> Cell.percent(one.efficiency()))
        .figure("70% efficient up to", one -> Cell.count(one.efficientScale()))
        .build(
            PageText.leftOut(
                ranked.size(),
                ranked.isEmpty() ? 0 : ranked.get(0).total(),
                "studies; proflake scaling ranks them all"));
  }

  private @Nullable HtmlTable apps() {
    HtmlTable.Builder<Usage> table =
        HtmlTable.of("apps", overview.apps())
            .name("App", SpendingTables::app)
            .name(
                "Costliest job",
                row -> Cell.text(row.costliestJob()).linkedTo(links.job(row.costliestJob())));
    return withCoreHours(table, overview.apps());
  }

  private @Nullable HtmlTable usage() {
    HtmlTable.Builder<Usage> table =
        HtmlTable.of("usage", overview.usage())
            .name("App", SpendingTables::app)
            .name(
                "Timer",
                row ->
                    row.timer() == null
                        ? Cell.text(outside(row))
                        : Cell.link(row.timer(), usageLink(row)))
            .word("Measure", row -> Cell.text(row.inclusive() ? "inclusive: overlaps others" : ""));
    return withCoreHours(table, overview.usage());
  }

  /** Inclusive timers may well cover the time that no exclusive one has. */
  private String outside(Usage row) {
    return overview.usage().stream()
            .anyMatch(other -> other.inclusive() && Objects.equals(other.app(), row.app()))
        ? "(in no timer's exclusive time)"
        : "(outside every timer)";
  }

  /**
   * The timer's history in the app's costliest series that has it, or else the app's costliest job.
   */
  private @Nullable String usageLink(Usage row) {
    return index.content().histories().stream()
        .filter(history -> Objects.equals(history.latest().app(), row.app()))
        .sorted(
            Comparator.comparingDouble(
                history ->
                    -history.total()
                        * Objects.requireNonNullElse(history.latest().coreHours(), 0.0)))
        .map(history -> links.timer(history, row.timer()))
        .filter(Objects::nonNull)
        .findFirst()
        .or(
            () ->
                overview.apps().stream()
                    .filter(app -> Objects.equals(app.app(), row.app()))
                    .findFirst()
                    .map(app -> links.job(app.costliestJob())))
        .orElse(null);
  }

  private static Cell app(Usage row) {
    return Cell.text(Objects.requireNonNullElse(row.app(), "(not named)"));
  }

  private @Nullable HtmlTable withCoreHours(HtmlTable.Builder<Usage> table, List<Usage> rows) {
    double all = Objects.requireNonNullElse(totals.coreHours(), Double.NaN);
    double largest = ContentIndex.largest(rows, Usage::coreHours);
    return table
        .figure("Core-hours", row -> Cell.number(row.coreHours()))
        .figure("Share", row -> Cell.percent(row.coreHours() / all))
        .picture("Size", row -> Drawing.bar(row.coreHours(), largest))
        .build(links.unlinked(rows.stream().map(Usage::costliestJob).filter(Objects::nonNull)));
  }
}
