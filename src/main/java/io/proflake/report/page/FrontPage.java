package io.proflake.report.page;

import io.proflake.report.content.OverviewRows.History;
import io.proflake.report.content.OverviewRows.Host;
import io.proflake.report.content.OverviewRows.Problem;
import io.proflake.report.content.OverviewRows.Run;
import io.proflake.report.content.OverviewRows.Totals;
import io.proflake.report.content.ReportContent.Overview;
import io.proflake.report.content.ReportLimits;
import io.proflake.report.page.Cell.Link;
import io.proflake.report.page.PageModel.Tile;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a team sees each morning: the incidents that need attention, then everything else. */
final class FrontPage {
  private static final int FEWEST_DAYS = 5;

  private final ContentIndex index;
  private final SiteLinks links;
  private final Overview overview;
  private final Totals totals;

  FrontPage(ContentIndex index, SiteLinks links) {
    this.index = index;
    this.links = links;
    this.overview = index.content().overview();
    this.totals = overview.total();
  }

  PageModel page() {
    List<StepCard> steps =
        overview.steps().stream().map(step -> new StepCard(index, links, step)).toList();
    List<IncidentCard> pressing =
        IncidentCard.of(steps.stream().filter(card -> card.step().needsAttention()).toList());
    SeriesTables series = new SeriesTables(index, links);
    boolean archive =
        totals.coreHours() != null && series.histories().stream().noneMatch(FrontPage::isWatched);
    // An archive's odd last run of years ago is no news, and no further run will confirm it.
    boolean quiet = archive && pressing.stream().allMatch(this::awaitsOverdueRuns);
    List<IncidentCard> cards =
        quiet ? List.of() : pressing.stream().limit(ReportLimits.CARDS).toList();
    NightsOverview nights = archive ? null : NightsOverview.of(index, links, series.histories());

    PageModel page =
        new PageModel(
                "front",
                totals.jobs() == 0
                    ? "No jobs yet"
                    : quiet
                        ? PageText.number(totals.coreHours())
                            + " core-hours in "
                            + PageText.count(totals.jobs(), "job", "jobs")
                        : headline())
            .put("empty", totals.jobs() == 0)
            .put("summary", summary(series.histories()))
            .put("cards", cards)
            .put(
                "moreCards",
                quiet
                    ? ""
                    : PageText.leftOut(
                        cards.size(), pressing.size(), "incidents that need attention"))
            .data("nights", nights)
            .put("nightsNote", nights == null ? "" : nights.note())
            .put("seriesGrid", series.series())
            .put("incidentGrid", otherIncidents(steps, cards))
            .put("singleGrid", series.singles())
            .put("problemGrid", problems())
            .put("hostGrid", hosts())
            .put("archive", archive);
    new SpendingTables(index, links).addTo(page);
    addTiles(page);
    return nights == null ? page : page.scripts("range.js", "nights.js");
  }

  /** Whether it has run on enough days to be a history, and not a benchmark's repeats. */
  private static boolean isWatched(History history) {
    return history.total() > history.runs().size()
        || history.runs().stream().map(run -> PageText.day(run.runAt())).distinct().count()
            >= FEWEST_DAYS;
  }

  private boolean awaitsOverdueRuns(IncidentCard incident) {
    return incident.state().equals("unconfirmed")
        && incident.steps().stream()
            .map(card -> index.history(card.step()))
            .allMatch(history -> history != null && history.overdue());
  }

  private String headline() {
    long open = index.stepsIn("open");
    long unconfirmed = index.stepsIn("unconfirmed");
    return (open == 0
            ? "No open regressions"
            : PageText.count(index.incidentsIn("open"), "incident", "incidents")
                + " with "
                + PageText.count(open, "open regression", "open regressions"))
        + (unconfirmed == 0 ? "" : ", " + PageText.count(unconfirmed) + " unconfirmed");
  }

  private String summary(List<History> histories) {
    String first = PageText.day(totals.firstRun());
    String last = PageText.day(totals.lastRun());
    String period =
        totals.lastRun() == null
            ? ""
            : first.equals(last) ? ", run on " + last : ", run from " + first + " to " + last;
    String behaviours =
        Stream.of("steady", "noisy", "drifting", "stopped", "too short")
            .map(
                status ->
                    Map.entry(
                        status,
                        histories.stream()
                            .filter(history -> history.status().equals(status))
                            .count()))
            .filter(count -> count.getValue() > 0)
            .map(count -> count.getValue() + " " + count.getKey().replace("short", "short to tell"))
            .collect(Collectors.joining(", "));
    String count = PageText.count(histories.size()) + " series";
    String shown =
        histories.size() < totals.histories() - totals.singles()
            ? "the " + count + " shown"
            : count;
    return PageText.count(totals.jobs(), "job", "jobs")
        + period
        + ". "
        + (histories.isEmpty()
            ? "No series has a second run yet, so none can have got slower."
            : "Of " + shown + ": " + behaviours + ".");
  }

  private void addTiles(PageModel page) {
    long refused = problemsOf("refused");
    long warnings = problemsOf("warning");
    int hosts = overview.hosts().size();
    page.tile(
            new Tile(
                "Series",
                PageText.count(totals.histories() - totals.singles()),
                "and "
                    + PageText.count(
                        totals.singles() + totals.partial(), "single run", "single runs"),
                "",
                "index.html#at=series"))
        .tile(
            new Tile(
                "Problems with dumps",
                PageText.count(refused + warnings),
                PageText.count(refused)
                    + " refused, "
                    + PageText.count(warnings, "warning", "warnings"),
                "",
                "index.html#at=problems"))
        .tile(
            new Tile(
                "Slow hosts",
                hosts > ReportLimits.HOSTS ? ReportLimits.HOSTS + "+" : PageText.count(hosts),
                "job after job",
                "",
                "index.html#at=hosts"))
        .tile(
            new Tile(
                "Core-hours",
                PageText.number(totals.coreHours()),
                "of all these jobs",
                "",
                "index.html#at=usage"));
  }

  private long problemsOf(String severity) {
    return overview.problems().stream()
        .filter(problem -> problem.severity().equals(severity))
        .mapToLong(Problem::total)
        .findFirst()
        .orElse(0);
  }

  /** Those that need attention first, then the latest. */
  private @Nullable HtmlTable otherIncidents(List<StepCard> steps, List<IncidentCard> cards) {
    Set<String> carded = cards.stream().map(IncidentCard::name).collect(Collectors.toSet());
    List<IncidentCard> others =
        IncidentCard.of(steps).stream()
            .filter(incident -> !carded.contains(incident.name()))
            .sorted(
                Comparator.comparing(
                        (IncidentCard incident) -> StepCard.STATES.indexOf(incident.state()) > 1)
                    .thenComparing(IncidentCard::name, Comparator.reverseOrder()))
            .toList();
    List<IncidentCard> shown = others.stream().limit(ReportLimits.INCIDENTS).toList();
    return HtmlTable.of("incidents", shown)
        .word("Began", incident -> Cell.link(incident.since(), incident.target()))
        .word("What", incident -> Cell.text(incident.what()))
        .word("State", incident -> Cell.badge(incident.states(), incident.state()))
        .figure("Series", incident -> Cell.count(incident.seriesCount()))
        .name(
            "Most in",
            incident -> Cell.link(incident.mostAffected().series(), incident.mostAffected().page()))
        .figure("By", IncidentCard::size)
        .prose("Timers", IncidentCard::timers)
        .prose("Shared", incident -> Cell.text(incident.scope()))
        .build(PageText.leftOut(shown.size(), others.size(), "incidents, the latest"));
  }

  /** A row for each problem, so that the rows agree with the count above them. */
  private @Nullable HtmlTable problems() {
    List<Problem> problems =
        overview.problems().stream().sorted(Comparator.comparing(Problem::severity)).toList();
    Set<String> partial = overview.partial().stream().map(Run::job).collect(Collectors.toSet());
    ShortNames files = new ShortNames(problems.stream().map(Problem::file).toList());
    return HtmlTable.of("problems", problems)
        .name("File", problem -> Cell.link(files.of(problem.file()), links.job(problem.job())))
        .figure("Line", problem -> Cell.count(problem.line()))
        .word(
            "Outcome",
            problem ->
                Cell.badge(
                    problem.severity() + (partial.contains(problem.job()) ? ", partial job" : ""),
                    problem.severity()))
        .prose("Why", problem -> Cell.text(problem.sentence()))
        .build(
            PageText.leftOut(
                problems.size(),
                problemsOf("refused") + problemsOf("warning"),
                "problems; proflake problems lists them all"));
  }

  private @Nullable HtmlTable hosts() {
    List<Host> hosts = overview.hosts().stream().limit(ReportLimits.HOSTS).toList();
    return HtmlTable.of("hosts", hosts)
        .name("Host", host -> Cell.text(host.host()))
        .figure("Slower by", host -> Cell.percent(host.excess()))
        .figure("Slow in jobs", host -> Cell.count(host.slowJobs()))
        .figure("Out of", host -> Cell.count(host.jobs()))
        .prose(
            "Slowest in",
            host ->
                Cell.list(
                    host.worstJobs().stream().map(job -> new Link(job, links.job(job))).toList()))
        .build(
            (hosts.size() < overview.hosts().size()
                    ? "Limited to the "
                        + ReportLimits.HOSTS
                        + " slowest hosts; proflake hosts lists them all."
                    : "")
                + links.unlinked(hosts.stream().flatMap(host -> host.worstJobs().stream())));
  }
}
