package io.proflake.analysis.digest;

import io.proflake.history.Story;
import io.proflake.model.MinChange;
import io.proflake.sql.SqlTemplate;
import io.proflake.stats.ChangePoints;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * How many histories the digest could judge, so that a lack of data is not mistaken for a lack of
 * regressions.
 *
 * @param judged the histories that still run and are long enough to show a step
 * @param overdue those that usually would have run again by the lake's latest run
 * @param latest the day of the latest run that was judged; null if there is none
 * @param notes sentences on the series that are overdue, have moved or have a slow host
 */
public record Coverage(
    long judged,
    long tooShort,
    long stopped,
    long overdue,
    @Nullable LocalDate latest,
    List<String> notes) {
  private static final int MOST_NAMED = 3;

  /** From the derived rows of the kind {@code series}. */
  public static Coverage of(Dataset<Row> series) {
    Row row =
        SqlTemplate.named("coverage")
            .withNamedColumns("series", series.coalesce(1))
            .value("most_named", MOST_NAMED)
            .run()
            .collectAsList()
            .get(0);
    long overdue = row.<Long>getAs("overdue");
    List<String> notes = new ArrayList<>();
    if (overdue > 0) {
      notes.add(
          row.<Row>getList(row.fieldIndex("overdue_series")).stream()
              .map(late -> late.getString(1) + " (last on " + Story.date(late.getLong(0)) + ")")
              .collect(
                  Collectors.joining(
                      ", ",
                      overdue
                          + " series "
                          + (overdue == 1 ? "has" : "have")
                          + " not run as usual: ",
                      overdue > MOST_NAMED ? " and " + (overdue - MOST_NAMED) + " more." : ".")));
    }

    for (Row slow : row.<Row>getList(row.fieldIndex("slow_hosts"))) {
      notes.add("Slow host: in " + slow.getString(0) + ", " + slow.getString(1) + ".");
    }

    if (row.<Long>getAs("too_short") > 0
        && row.<Long>getAs("judged") + row.<Long>getAs("stopped") > 0) {
      notes.addAll(MovedFolders.notes(series));
    }

    String badMinChange = row.getAs("bad_min_change");
    if (badMinChange != null) {
      notes.add(
          badMinChange + ", so the lake's is used. Label it with " + MinChange.EXPECTED + ".");
    }

    Long latest = row.getAs("latest_micros");
    return new Coverage(
        row.<Long>getAs("judged"),
        row.<Long>getAs("too_short"),
        row.<Long>getAs("stopped"),
        overdue,
        latest == null ? null : Story.date(latest),
        notes);
  }

  /** One sentence with the counts. */
  public String sentence() {
    return judged
        + " series judged"
        + (latest == null ? "" : ", up to " + latest)
        + (tooShort == 0
            ? ""
            : "; "
                + tooShort
                + " too short to judge (under "
                + ChangePoints.FEWEST_VALUES
                + " runs)")
        + (stopped == 0 ? "" : "; " + stopped + " stopped")
        + ".";
  }
}
