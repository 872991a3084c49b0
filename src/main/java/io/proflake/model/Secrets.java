package io.proflake.model;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Masks the credentials that command lines and metadata bring into a dump. */
public final class Secrets {
  public static final String MASK = "***";

  private static final List<String> PASSWORD_KEYS = List.of("password", "passwd", "passphrase");
  private static final List<String> OTHER_KEYS = List.of("token", "secret", "key");
  private static final String PASSWORD = "(?:" + String.join("|", PASSWORD_KEYS) + ")";
  private static final String OTHER = "(?:" + String.join("|", OTHER_KEYS) + ")";
  private static final String NUMBER = "[-+]?\\d+(?:\\.\\d+)?";

  /** A password is secret whatever it is. The others are not as a number, or in "key=value". */
  private static final String HARMLESS = "[\"']?(?:" + NUMBER + "|value)(?![^\\s,;&\"'})\\]])";

  /** A secret may begin with a hyphen too, so only what is surely an option counts as one. */
  private static final String NEXT_OPTION =
      "(?-i:--[a-z][a-z0-9_-]*|-[a-zA-Z]|-np|-[a-z]+_[a-z_]+)(?![^\\s=])";

  private static final String VALUE = "(?:\\*{3}(?=[,}])|\"[^\"]*\"?|'[^']*'?|\\S+)";

  /** In any text, all of a match but its first group is secret. */
  public static final List<Pattern> IN_TEXT =
      List.of(
          // A URL's user and password. A password may hold a slash, but a port ends at one.
          Pattern.compile("(://)(?:[^/\\s]{1,999}|[^/\\s:]{0,999}:(?!\\d+/)[^\\s@]{1,999})(?=@)"),
          Pattern.compile("(?i)(\\bbearer +|\\bauthorization: *(?:basic|token) +)[\\w.~+/=-]{8,}"),
          named("", "\\\\?[\"']? *+(?:=|:(?!:)) *+"),
          named("(?<![^\\s\"'])-[\\w.-]{0,99}", "[ \\t]++(?!" + NEXT_OPTION + ")"));

  private Secrets() {}

  /** The value of a param or label, as it may be stored and shown. */
  public static String masked(String key, String value) {
    boolean secret =
        endsInOneOf(key, PASSWORD_KEYS)
            || (endsInOneOf(key, OTHER_KEYS) && !value.strip().matches(NUMBER));
    return secret && !value.isBlank() ? MASK : masked(value);
  }

  public static Map<String, String> masked(Map<String, String> params) {
    Map<String, String> masked = new TreeMap<>(params);
    masked.replaceAll(Secrets::masked);
    return masked;
  }

  public static String masked(String text) {
    if (!StringUtils.containsAny(text, ' ', '=', ':', '\t')) {
      return text;
    }

    String masked = text;
    for (Pattern secret : IN_TEXT) {
      masked = secret.matcher(masked).replaceAll("$1" + MASK);
    }

    return masked;
  }

  private static boolean endsInOneOf(String key, List<String> words) {
    for (String word : words) {
      if (StringUtils.endsWithIgnoreCase(key, word)) {
        return true;
      }
    }

    return false;
  }

  private static Pattern named(String before, String between) {
    return Pattern.compile(
        "(?i)(%1$s(?:%3$s%2$s|%4$s%2$s(?!%5$s)))%6$s"
            .formatted(before, between, PASSWORD, OTHER, HARMLESS, VALUE));
  }
}
