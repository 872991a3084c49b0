package io.proflake.analysis.digest;

import io.proflake.analysis.derived.RunProfiles;
import io.proflake.history.DeadRuns.Streak;
import io.proflake.history.Story;
import io.proflake.sql.QueryPlanning;
import io.proflake.sql.SqlTemplate;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * The content of the nightly digest: its changes, incidents and counts.
 *
 * @param findings the largest changes of each of the {@link #SECTIONS}
 * @param incidents the worst incidents of each of them, the recent ones first
 * @param changeCounts the number of changes in each section, and of those accepted or stale
 * @param onlyInTimers the number of open regressions of single timers whose runs got no slower
 * @param incidentCounts the number of incidents in each section
 * @param grownIncidents the number of incidents, reported before, that have new regressions
 * @param backlog the open incidents that are too old to be new, and were never reported
 * @param dead the series whose latest runs died
 */
public record Digest(
    List<Finding> findings,
    List<Incident> incidents,
    Map<String, Long> changeCounts,
    long onlyInTimers,
    Map<String, Long> incidentCounts,
    long grownIncidents,
    Backlog backlog,
    Coverage coverage,
    List<Streak> dead) {
  /**
   * In order: regressions not reported before, slowdowns with too few runs to confirm, older open
   * regressions, and improvements.
   */
  public static final List<String> SECTIONS = List.of("new", "unconfirmed", "open", "faster");

  /** All of them began before this day, which is null if there are none. */
  public record Backlog(long incidents, @Nullable LocalDate before) {}

  private static final int MOST_FINDINGS = 50;
  private static final int MOST_INCIDENTS = 10;
  private static final int MOST_MEMBERS = 200;

  /** From the rows of news.sql, and the derived rows of the kind {@code series}. */
  static Digest of(Dataset<Row> changes, Dataset<Row> series) {
    SqlTemplate query =
        SqlTemplate.named("digest")
            .withNamedColumns("changes", changes.coalesce(1))
            .value("most_findings", MOST_FINDINGS)
            .value("most_incidents", MOST_INCIDENTS)
            .value("most_members", MOST_MEMBERS);
    Pair<List<Row>, Coverage> both =
        QueryPlanning.both(() -> query.run().collectAsList(), () -> Coverage.of(series));
    List<Row> rows = both.getLeft();
    List<Finding> findings = new ArrayList<>();
    List<Incident> incidents = new ArrayList<>();
    for (String section : SECTIONS) {
      first(rows, "section", section, "place", MOST_FINDINGS)
          .map(Finding::of)
          .forEach(findings::add);
      first(rows, "incident_section", section, "incident_place", MOST_INCIDENTS)
          .collect(
              Collectors.groupingBy(
                  row -> row.<String>getAs("incident"), LinkedHashMap::new, Collectors.toList()))
          .values()
          .forEach(members -> incidents.add(incident(members)));
    }

    return new Digest(
        findings,
        incidents,
        counts(rows, "section", "total"),
        counts(rows, "section", "only_in_timers").getOrDefault("open", 0L),
        counts(rows, "incident_section", "incidents"),
        counts(rows, "incident_section", "incidents_with_news").getOrDefault("open", 0L),
        rows.stream()
            .filter(
                row ->
                    "open".equals(row.getAs("section")) && row.<Long>getAs("backlog_incidents") > 0)
            .findFirst()
            .map(
                row ->
                    new Backlog(
                        row.<Long>getAs("backlog_incidents"),
                        Story.date(row.<Long>getAs("backlog_micros")).plusDays(1)))
            .orElse(new Backlog(0, null)),
        both.getRight(),
        List.of());
  }

  public Digest with(List<Streak> streaks) {
    return new Digest(
        findings,
        incidents,
        changeCounts,
        onlyInTimers,
        incidentCounts,
        grownIncidents,
        backlog,
        coverage,
        streaks);
  }

  public List<Finding> findings(String section) {
    return findings.stream().filter(finding -> finding.news().equals(section)).toList();
  }

  public long count(String section) {
    return changeCounts.getOrDefault(section, 0L);
  }

  /** Whether it reports something for the first time. */
  public boolean hasNews() {
    return count("new") + count("faster") + backlog.incidents() > 0;
  }

  /** How many regressions are open, listed or not. */
  public long open() {
    return count("new") + count("open");
  }

  /** How many findings were left out because of the limit on each section. */
  public long omitted() {
    return SECTIONS.stream().mapToLong(this::count).sum() - findings.size();
  }

  private static Stream<Row> first(
      List<Row> rows, String column, String section, String place, int most) {
    return rows.stream()
        .filter(row -> section.equals(row.getAs(column)) && row.<Integer>getAs(place) <= most)
        .sorted(Comparator.comparingInt(row -> row.<Integer>getAs(place)));
  }

  private static Incident incident(List<Row> members) {
    Row any = members.get(0);
    return new Incident(
        any.getAs("incident"),
        any.getAs("incident_section"),
        any.<Boolean>getAs("incident_recent"),
        any.<Double>getAs("incident_severity"),
        any.<Long>getAs("members"),
        any.<Integer>getAs("histories"),
        Story.date(any.<Long>getAs("began_micros")),
        new TreeMap<>(RunProfiles.map(any, "incident_commits")),
        new TreeMap<>(RunProfiles.map(any, "shared")),
        any.getAs("scope"),
        members.stream()
            .sorted(Comparator.comparingInt(row -> row.<Integer>getAs("member_place")))
            .map(Finding::of)
            .toList());
  }

  private static Map<String, Long> counts(List<Row> rows, String section, String count) {
    Map<String, Long> counts = new HashMap<>();
    rows.stream()
        .filter(row -> row.getAs(section) != null)
        .forEach(row -> counts.put(row.getAs(section), row.getAs(count)));
    return counts;
  }
}
