package io.proflake.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/**
 * One {@code .sql} resource, with the tables and {@code :parameters} that it names. The session's
 * own views are neither read nor changed.
 */
public final class SqlTemplate {
  private static final Pattern COMMENT = Pattern.compile("(?m)^ *--.*\\R");
  private static final Pattern PARAMETER = Pattern.compile("(?<=[ (]):([a-z_]+)");

  private final String name;
  private final Map<String, Dataset<Row>> tables = new LinkedHashMap<>();
  private final Map<String, String> literals = new HashMap<>();

  private SqlTemplate(String name) {
    this.name = name;
  }

  /** One of the analyses' queries. */
  public static SqlTemplate named(String name) {
    return in("analysis", name);
  }

  /** A query in another resource folder below {@code io/proflake}. */
  public static SqlTemplate in(String folder, String name) {
    return new SqlTemplate(folder + "/" + name);
  }

  public SqlTemplate with(String table, Dataset<Row> rows) {
    tables.put(table, rows);
    return this;
  }

  /**
   * Like {@link #with}, but leaves out the columns that the query does not name, even from a {@code
   * *}. Spark's time for planning grows with the width of a table.
   */
  public SqlTemplate withNamedColumns(String table, Dataset<Row> rows) {
    Set<String> words = new HashSet<>(List.of(query().split("\\W+")));
    return with(
        table,
        rows.select(
            Stream.of(rows.columns())
                .filter(words::contains)
                .map(functions::col)
                .toArray(Column[]::new)));
  }

  public SqlTemplate text(String parameter, @Nullable String value) {
    literals.put(parameter, value == null ? "NULL" : SqlText.text(value));
    return this;
  }

  public SqlTemplate value(String parameter, int value) {
    literals.put(parameter, Integer.toString(value));
    return this;
  }

  public SqlTemplate value(String parameter, double value) {
    literals.put(parameter, value + "d");
    return this;
  }

  public SqlTemplate value(String parameter, boolean value) {
    literals.put(parameter, Boolean.toString(value));
    return this;
  }

  /** The query's result; no Spark job runs yet. */
  public Dataset<Row> run() {
    String query =
        PARAMETER
            .matcher(query())
            .replaceAll(found -> Matcher.quoteReplacement(literals.get(found.group(1))));
    return QueryAnalysis.of(query, tables);
  }

  private String query() {
    return COMMENT.matcher(resource()).replaceAll("");
  }

  /** The file's text, with its comments. */
  public String resource() {
    try {
      return IOUtils.resourceToString(
          "io/proflake/" + name + ".sql", UTF_8, SqlTemplate.class.getClassLoader());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
