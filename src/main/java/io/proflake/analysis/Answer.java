package io.proflake.analysis;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * What an analysis found.
 *
 * @param tables sorted results by name, the main one first
 * @param notes sentences on what the analysis fell back on or could not tell
 */
public record Answer(Map<String, Dataset<Row>> tables, List<String> notes) {
  public Answer {
    tables = Collections.unmodifiableMap(new LinkedHashMap<>(tables));
    notes = List.copyOf(notes);
  }

  static Answer of(String name, Dataset<Row> rows, List<String> notes) {
    return new Answer(Map.of(name, rows), notes);
  }

  /** The main table. */
  public Dataset<Row> rows() {
    return tables.values().iterator().next();
  }

  public Dataset<Row> table(String name) {
    return Objects.requireNonNull(tables.get(name), name);
  }

  Answer and(String name, Dataset<Row> rows) {
    Map<String, Dataset<Row>> more = new LinkedHashMap<>(tables);
    more.put(name, rows);
    return new Answer(more, notes);
  }
}
