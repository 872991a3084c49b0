package io.proflake.lake.repair;

import io.proflake.error.UserException;
import io.proflake.lake.delta.CatalogLocation;
import io.proflake.lake.delta.DeltaSession;
import io.proflake.lake.delta.LakeLocation;
import io.proflake.lake.log.LogListing;
import io.proflake.lake.log.TableFolder;
import io.proflake.lake.records.RecordsLayout;
import io.proflake.sql.QueryAnalysis;
import io.proflake.sql.SqlText;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Puts a newly written {@code records} in the place of a damaged one, which is renamed and kept. A
 * repair that is killed at any point can be run again.
 */
record TableSwap(DeltaSession session, LakeLocation location, TableFolder table) {
  private static final String REPAIRED = ".repaired-";
  private static final String DAMAGED = ".damaged-";

  /** An empty folder that says that whatever is in the table's place is part of the new table. */
  private static final String ARRIVING = ".arriving-";

  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss-SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  /**
   * Returns where the damaged table now is, unless nothing was left of it.
   *
   * @param seen the damaged table's log when the rows were worked out
   */
  Optional<String> replaceWith(Dataset<Row> rows, LogListing seen) throws IOException {
    String stamp = STAMP.format(Instant.now());
    TableFolder repaired = table.sibling(REPAIRED + stamp);
    session.privately(spark -> write(QueryAnalysis.moved(rows, spark), repaired.address("")));
    if (!table.log().equals(seen)) {
      repaired.delete();
      throw new UserException(
          "The lake " + location.location() + " was changed during the repair. Run it again.");
    }

    Optional<TableFolder> aside =
        table.exists() ? Optional.of(table.sibling(DAMAGED + stamp)) : Optional.empty();
    if (aside.isPresent()) {
      table.moveTo(aside.get());
    }

    beginArrival(stamp);
    repaired.moveTo(table);
    endArrival();
    return aside.map(TableFolder::path);
  }

  /** Finishes a repair that was killed once it had begun to rename. */
  void finishInterrupted() throws IOException {
    List<TableFolder> all = table.siblings(REPAIRED);
    if (all.isEmpty()) {
      return;
    }

    TableFolder repaired = all.get(all.size() - 1);
    String stamp = StringUtils.substringAfterLast(repaired.path(), REPAIRED);
    if (!table.sibling(ARRIVING + stamp).exists()) {
      TableFolder aside = table.sibling(DAMAGED + stamp);
      if (table.exists() && !aside.exists()) {
        return;
      }

      table.finishMovingTo(aside);
      beginArrival(stamp);
    }

    repaired.finishMovingTo(table);
    endArrival();
  }

  private void beginArrival(String stamp) throws IOException {
    location.clearReached(RecordsLayout.TABLE);
    table.sibling(ARRIVING + stamp).create();
  }

  private void endArrival() throws IOException {
    location.noteReached(RecordsLayout.TABLE, 0);
    for (String leftovers : List.of(REPAIRED, ARRIVING)) {
      for (TableFolder leftover : table.siblings(leftovers)) {
        leftover.delete();
      }
    }
  }

  private boolean write(Dataset<Row> rows, String address) {
    rows.selectExpr(RecordsLayout.SCHEMA.fieldNames())
        .write()
        .format("delta")
        .partitionBy("kind")
        .options(RecordsLayout.PROPERTIES)
        .option("userMetadata", UUID.randomUUID() + " repair")
        .save(address);
    if (!location.ownProperties().isEmpty()) {
      String properties = CatalogLocation.clause(location.ownProperties());
      rows.sparkSession().sql("alter table delta." + SqlText.name(address) + " set " + properties);
    }

    return true;
  }
}
