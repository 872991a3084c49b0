package io.proflake.experiment;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Sorts the runs of two sides into cases: by place, format, ranks and threads. */
final class Cases {
  private static final List<String> SHAPE = List.of("format", "ranks", "threads");

  private Cases() {}

  /**
   * The cases by name.
   *
   * @param groupBy the keys that take the place of the runs' paths, if any
   */
  static List<Case> of(Side before, Side after, List<String> groupBy) {
    List<MeasuredRun> runs = Stream.concat(before.runs().stream(), after.runs().stream()).toList();
    int firstAfter = before.runs().size();
    if (!groupBy.isEmpty()) {
      List<String> labels = runs.stream().map(run -> label(run, groupBy)).toList();
      return grouped(runs, firstAfter, labels, labels);
    }

    List<Case> cases = byPlace(runs, firstAfter, places(before), places(after));
    if (before.root() != null || cases.stream().anyMatch(Case::isOnBothSides)) {
      return cases;
    }

    // No case has runs on both sides. The value that selects a side may be a part of its paths, as
    // in gcc-12.log and gcc-14.log, so try again with that value masked.
    List<String> blanked =
        belowCommonFolder(Stream.concat(withoutOwnName(before), withoutOwnName(after)).toList());
    List<Case> others =
        byPlace(
            runs,
            firstAfter,
            blanked.subList(0, firstAfter),
            blanked.subList(firstAfter, runs.size()));
    return others.stream().anyMatch(Case::isOnBothSides) ? others : cases;
  }

  private static List<String> places(Side side) {
    String root = side.root();
    if (root != null && side.runs().stream().allMatch(run -> run.path().startsWith(root))) {
      return side.runs().stream()
          .map(
              run ->
                  StringUtils.removeStart(Places.general(run.path().substring(root.length())), "/"))
          .toList();
    }

    return belowCommonFolder(
        Places.withoutCounters(
            side.runs().stream().map(run -> Places.general(run.path())).toList()));
  }

  private static Stream<String> withoutOwnName(Side side) {
    String own = side.name().substring(side.name().indexOf('=') + 1);
    return side.runs().stream()
        .map(MeasuredRun::path)
        .map(
            path -> {
              int at = path.lastIndexOf(own);
              return Places.general(
                  at < 0 ? path : path.substring(0, at) + "*" + path.substring(at + own.length()));
            });
  }

  private static List<String> belowCommonFolder(List<String> paths) {
    int length = Places.commonFolder(paths).length();
    return paths.stream().map(path -> path.substring(length)).toList();
  }

  private static List<Case> byPlace(
      List<MeasuredRun> runs, int firstAfter, List<String> before, List<String> after) {
    List<String> places =
        new ArrayList<>(
            Places.withoutCounters(Stream.concat(before.stream(), after.stream()).toList()));

    // If a side is a single dump, its relative path is empty. Give it the other side's path,
    // provided that the other side has only one.
    List<String> named = places.stream().filter(place -> !place.isEmpty()).toList();
    if ((before.stream().allMatch(String::isEmpty) || after.stream().allMatch(String::isEmpty))
        && named.stream().map(Places::key).distinct().count() == 1) {
      Collections.fill(places, named.get(0));
    }

    addPositionsInLogs(runs, firstAfter, places);
    return grouped(
        runs,
        firstAfter,
        places.stream().map(Places::name).toList(),
        places.stream().map(Places::key).toList());
  }

  /**
   * Handles logs that hold several runs. If a side has one such log for a path, its runs are
   * repeats of one case. If it has several, each log is taken to run the same list of cases, and a
   * run's position in its log is appended to its path so that the nth runs are compared.
   */
  private static void addPositionsInLogs(
      List<MeasuredRun> runs, int firstAfter, List<String> places) {
    Set<String> seen = new HashSet<>();
    Set<String> suites = new HashSet<>();
    for (int i = 0; i < runs.size(); i++) {
      String key = Places.key(places.get(i));
      if (runs.get(i).path().endsWith("#2") && !seen.add((i < firstAfter) + key)) {
        suites.add(key);
      }
    }

    for (int i = 0; i < runs.size(); i++) {
      if (suites.contains(Places.key(places.get(i)))) {
        String position = StringUtils.substringAfterLast(runs.get(i).path(), "#");
        places.set(i, places.get(i) + "#" + (StringUtils.isNumeric(position) ? position : "1"));
      }
    }
  }

  private static List<Case> grouped(
      List<MeasuredRun> runs, int firstAfter, List<String> names, List<String> keys) {
    Map<List<String>, Case> cases = new LinkedHashMap<>();
    for (int i = 0; i < runs.size(); i++) {
      MeasuredRun run = runs.get(i);
      String name =
          names.get(i).isEmpty()
              ? Objects.requireNonNullElse(run.value("app"), "run")
              : names.get(i);
      Case one =
          cases.computeIfAbsent(
              List.of(keys.get(i), label(run, SHAPE)),
              key -> new Case(name, new ArrayList<>(), new ArrayList<>()));
      (i < firstAfter ? one.before() : one.after()).add(run);
    }

    return namedApart(cases.values().stream().flatMap(Cases::byApp).toList());
  }

  /**
   * Splits a case by app if either side has more than one app. If each side has just one, the case
   * stays whole even if the names differ, since the program may have been renamed.
   */
  private static Stream<Case> byApp(Case mixed) {
    if (apps(mixed.before().stream()).size() <= 1 && apps(mixed.after().stream()).size() <= 1) {
      return Stream.of(mixed);
    }

    return apps(mixed.runs()).stream()
        .map(app -> mixed.only(run -> app.equals(label(run, List.of("app")))));
  }

  private static List<String> apps(Stream<MeasuredRun> runs) {
    return runs.map(run -> label(run, List.of("app"))).distinct().toList();
  }

  /** Adds to each name what tells its case from the others of that name. */
  private static List<Case> namedApart(List<Case> cases) {
    List<Case> named = new ArrayList<>();
    for (List<Case> namesakes :
        cases.stream().collect(Collectors.groupingBy(Case::name)).values()) {
      List<MeasuredRun> firsts =
          namesakes.stream().map(one -> one.runs().findFirst().orElseThrow()).toList();
      List<String> differing =
          Stream.concat(Stream.of("app"), SHAPE.stream())
              .filter(key -> firsts.stream().map(run -> run.value(key)).distinct().count() > 1)
              .toList();
      for (int i = 0; i < namesakes.size(); i++) {
        Case one = namesakes.get(i);
        String suffix = differing.isEmpty() ? "" : " (" + label(firsts.get(i), differing) + ")";
        named.add(new Case(one.name() + suffix, one.before(), one.after()));
      }
    }

    named.sort(Comparator.comparing(Case::name));
    return named;
  }

  private static String label(MeasuredRun run, List<String> keys) {
    return keys.stream()
        .map(key -> key + "=" + Objects.requireNonNullElse(run.value(key), "(none)"))
        .collect(Collectors.joining(", "));
  }
}
