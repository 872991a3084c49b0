package io.proflake.cli.print;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Prints one row of {@code Nightly.incidents()}, at length or in brief. */
final class IncidentPrinter {
  private static final String MARGIN = "    ";

  private final Map<String, @Nullable Object> incident;
  private final List<Map<?, ?>> worst;
  private final long changes;

  IncidentPrinter(Map<String, @Nullable Object> incident) {
    this.incident = incident;
    this.worst = list("worst").stream().<Map<?, ?>>map(Map.class::cast).toList();
    this.changes = number("changes").longValue();
  }

  boolean is(String news) {
    return news.equals(incident.get("news"));
  }

  boolean isRecent() {
    return Boolean.TRUE.equals(incident.get("recent"));
  }

  /** Whether some of its changes are reported for the first time. */
  boolean hasNews() {
    return number("untold").longValue() > 0;
  }

  double severity() {
    return number("severity").doubleValue();
  }

  /** Prints the incident's worst series, and the timers, params and commits that they share. */
  void printWhole(Console console) throws IOException {
    if (changes == 1) {
      console.paragraph(
          "  ", incident.get("incident") + ": " + DisplayPaths.series(worst.get(0).get("series")));
      console.story(MARGIN, String.valueOf(worst.get(0).get("story")));
      console.paragraph(MARGIN + "first run: ", String.valueOf(worst.get(0).get("job")));
      return;
    }

    console.paragraph("  ", title() + (changes > worst.size() ? ". The worst:" : ":"));
    for (Map<?, ?> member : worst) {
      console.paragraph(MARGIN, member(member));
    }

    List<String> shared = new ArrayList<>();
    if (!list("timers").isEmpty()) {
      shared.add("in " + timers(Integer.MAX_VALUE));
    }

    if (changes > worst.size() && !list("metrics").isEmpty()) {
      shared.add("in " + StringUtils.join(list("metrics"), ", "));
    }

    if (!shared.isEmpty()) {
      console.paragraph(MARGIN, String.join("; ", shared));
    }

    printEvidence(console);
  }

  /** Prints one line for the incident, and one for what came with it. */
  void printBrief(Console console) throws IOException {
    printLine(console);
    printEvidence(console);
  }

  void printLine(Console console) throws IOException {
    console.paragraph("  ", line());
  }

  String line() {
    String cause = list("timers").isEmpty() ? "" : ", in " + timers(1);
    return changes == 1
        ? incident.get("incident") + ": " + member(worst.get(0)) + cause
        : title() + cause + ". Most of all " + member(worst.get(0));
  }

  private String title() {
    long series = number("series").longValue();
    long untold = is("open") ? number("untold").longValue() : 0;
    return incident.get("incident")
        + ": "
        + (changes == series ? "" : changes + " changes in ")
        + series
        + " series "
        + since()
        + (untold == 0 ? "" : ", " + untold + " of them confirmed tonight");
  }

  private String since() {
    return (String.valueOf(incident.get("incident")).contains("drift") ? "gradually " : "")
        + "since "
        + incident.get("since");
  }

  private static String member(Map<?, ?> member) {
    return DisplayPaths.series(member.get("series")) + ": " + member.get("size");
  }

  private String timers(int most) {
    return list("timers").stream()
        .limit(most)
        .<Map<?, ?>>map(Map.class::cast)
        .map(
            timer ->
                TerminalText.cut(String.valueOf(timer.get("timer")), 70)
                    + (changes == 1 ? "" : " (" + timer.get("changes") + " series)"))
        .collect(Collectors.joining(", "));
  }

  private void printEvidence(Console console) throws IOException {
    List<String> evidence = new ArrayList<>();
    if (incident.get("scope") instanceof String scope) {
      evidence.add(scope);
    }

    if (!list("params").isEmpty()) {
      evidence.add("with " + StringUtils.join(list("params"), ", "));
    }

    if (incident.get("commits") instanceof Map<?, ?> ranges && !ranges.isEmpty()) {
      evidence.add(
          ranges.entrySet().stream()
              .map(range -> range.getKey() + " " + range.getValue())
              .collect(Collectors.joining(", ")));
    }

    if (!evidence.isEmpty()) {
      console.paragraph(MARGIN, String.join("; ", evidence));
    }
  }

  private List<?> list(String column) {
    return incident.get(column) instanceof List<?> list ? list : List.of();
  }

  private Number number(String column) {
    return incident.get(column) instanceof Number number ? number : 0;
  }
}
