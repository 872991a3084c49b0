package io.proflake.experiment;

import io.proflake.scan.label.SeriesPaths;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Makes the paths of repeats equal, by putting {@code *} for their dates and repeat numbers. */
public final class Places {
  /** The number in {@code -r2}. */
  private static final Pattern REPEAT =
      Pattern.compile("(?i)(?<=(?:^|[-_./# ])r)\\d{1,3}(?=$|[-_./#])");

  /** A date, a time, a process number and random letters: how some profilers name their files. */
  private static final Pattern UNIQUE_NAME =
      Pattern.compile("(?<=^|/)\\d{6}-\\d{6}_\\d+_[A-Za-z0-9]{12}(?=\\.)");

  private static final Pattern RUN_IN_LOG = Pattern.compile("#\\d+$");

  /** A number of two to four digits that ends a file's or folder's name, unless it is a size. */
  private static final Pattern COUNTER =
      Pattern.compile(
          "(?i)(?<=[-_])(?<!(?<![a-z])(?:n|np|nx|size|ranks|nodes|threads)[-_])\\d{2,4}(?=$|[/#]|\\.[a-z])");

  private static final Pattern MARK =
      Pattern.compile("(?i)[-_. ]?(?:(?<![a-z])(?:run|rep|repeat|trial|r)[-_. ]?)?\\*");

  private Places() {}

  /** A path without its dates and the repeat numbers that can be told from it alone. */
  public static String general(String path) {
    return withoutRepeat(SeriesPaths.general(UNIQUE_NAME.matcher(path).replaceAll("*")));
  }

  /** The same for a series' name, whose dates are gone already. */
  static String withoutRepeat(String series) {
    String general = series.replaceAll("(?<=/)[-_\\d*]+_[A-Za-z0-9]{12}(?=\\.)", "*");
    return REPEAT.matcher(RUN_IN_LOG.matcher(general).replaceAll("")).replaceAll("*");
  }

  /**
   * Replaces repeat counters such as {@code _07} with {@code *}. Counters are recognised from all
   * the paths together: {@code _10} is a counter if {@code _09} occurs in the same position, but
   * {@code _064} and {@code _128} are taken to be sizes.
   */
  static List<String> withoutCounters(List<String> paths) {
    Map<String, Set<String>> siblings = new HashMap<>();
    for (String path : paths) {
      COUNTER
          .matcher(path)
          .results()
          .forEach(
              number ->
                  siblings
                      .computeIfAbsent(family(path, number), key -> new HashSet<>())
                      .add(number.group()));
    }

    Set<String> counted = new HashSet<>(siblings.keySet());
    counted.removeIf(family -> !areCounters(siblings.getOrDefault(family, Set.of())));
    return paths.stream()
        .map(
            path ->
                COUNTER
                    .matcher(path)
                    .replaceAll(number -> counted.contains(family(path, number)) ? "*" : "$0"))
        .toList();
  }

  private static String family(String path, MatchResult number) {
    return path.substring(0, number.start()).replaceAll("\\d+", "0") + number.group().length();
  }

  private static boolean areCounters(Set<String> numbers) {
    boolean sizes =
        numbers.size() > 1
            && numbers.stream()
                .mapToInt(Integer::parseInt)
                .allMatch(n -> n >= 4 && (n % 4 == 0 || n % 5 == 0));
    return !sizes && numbers.stream().anyMatch(number -> number.startsWith("0"));
  }

  /**
   * The key by which paths from {@link #general} are matched: the path without its wildcards and
   * their prefixes, such as "run". So {@code run*}{@code /out} matches {@code out}.
   */
  static String key(String place) {
    return StringUtils.strip(MARK.matcher(place).replaceAll("").replaceAll("/+", "/"), "/");
  }

  /** A general place without the leading folders that are only dates or repeat numbers. */
  static String name(String place) {
    int slash = place.indexOf('/');
    return slash >= 0 && key(place.substring(0, slash)).isEmpty()
        ? name(place.substring(slash + 1))
        : place;
  }

  /** The deepest folder that holds all these paths, with its final slash. */
  public static String commonFolder(Collection<String> paths) {
    String common = StringUtils.getCommonPrefix(paths.toArray(new String[0]));
    return common.substring(0, common.lastIndexOf('/') + 1);
  }
}
