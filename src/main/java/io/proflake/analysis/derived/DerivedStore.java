package io.proflake.analysis.derived;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.proflake.analysis.derived.Derivation.Outdated;
import io.proflake.lake.Lake;
import io.proflake.lake.Snapshot;
import io.proflake.lake.Ties;
import io.proflake.lake.delta.DeltaStore;
import io.proflake.lake.delta.DeltaStore.Version;
import io.proflake.lake.publish.Edition;
import io.proflake.sql.DataFrames;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the lake's derived table up to date with its records. Each commit's metadata names the
 * version of the records and the minimum change that were used, so no Spark job is needed to check
 * whether the table is current. Only {@link #update} and {@link #setMinChange} write.
 */
public final class DerivedStore {
  /** Raise this whenever a transform or the detector changes what is stored. */
  private static final int DERIVATION = 9;

  /** The smallest change that is reported, as a fraction of the whole run's time. */
  public static final double DEFAULT_MIN_CHANGE = 0.02;

  private static final String MIN_CHANGE = "min_change";
  private static final long MOST_BYTES_AT_HAND = 16 << 20;
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Lake lake;
  private final DeltaStore store;
  private final Snapshot snapshot;

  /** A version of the table that this release's transforms wrote. */
  private record Stored(Version version, String stamp, double minChange) {}

  public DerivedStore(Lake lake, Snapshot snapshot) {
    this.lake = lake;
    this.store = lake.store(Lake.DERIVED);
    this.snapshot = snapshot;
  }

  /** The lake as questions see it. A writer that has not derived may not have stored its ties. */
  public static Snapshot snapshotOf(Lake lake) {
    Snapshot stored = lake.snapshot();
    return new DerivedStore(lake, stored).isCurrent() ? stored : Ties.applied(stored);
  }

  /**
   * All kinds of derived row for the snapshot. What the table lacks is computed.
   *
   * @param ownMinChange null for the lake's
   */
  public Dataset<Row> rows(@Nullable Double ownMinChange) {
    Optional<Stored> stored = usable(store.latest());
    double minChange = ownMinChange != null ? ownMinChange : minChange(stored);
    if (stored.filter(this::isCurrent).filter(one -> one.minChange() == minChange).isPresent()) {
      return read(stored.get());
    }

    Derivation update = derivation(stored, minChange);
    Dataset<Row> computed = DataFrames.keptOnUse(update.rows());
    return update.isWhole()
        ? computed
        : read(stored.orElseThrow())
            .filter("NOT (" + update.replaced().predicate() + ")")
            .unionByName(computed);
  }

  /** Brings the table up to date. Empty if another writer came first. */
  public Optional<Edition> update() {
    Optional<Version> latest = store.latest();
    Optional<Stored> stored = usable(latest);
    if (stored.filter(this::isCurrent).isPresent()) {
      Version version = stored.get().version();
      return Optional.of(new Edition(snapshot, version, version.id(), List.of(), List.of()));
    }

    double minChange = minChange(stored);
    Derivation update = derivation(stored, minChange);
    String note =
        JSON.createObjectNode()
            .put("records_version", snapshot.version())
            .put("stamp", snapshot.tablesStamp())
            .put(MIN_CHANGE, minChange)
            .put("derivation", DERIVATION)
            .toString();
    Optional<Version> written =
        update.isWhole()
            ? store.replaceAll(update.rows(), note, latest.orElse(null))
            : store.replaceWhere(
                update.replaced().predicate(), update.rows(), note, latest.orElseThrow());
    return written.map(
        version ->
            new Edition(
                snapshot,
                version,
                update.isWhole() ? null : latest.orElseThrow().id(),
                update.outdated().stream().map(Outdated::job).toList(),
                update.outdated().stream()
                    .filter(Outdated::remeasured)
                    .map(Outdated::job)
                    .toList()));
  }

  /** Makes this the lake's minimum change, if there is a lake. */
  public void setMinChange(double fraction) {
    if (snapshot.version() >= 0 && minChange(usable(store.latest())) != fraction) {
      lake.set(MIN_CHANGE, fraction);
    }
  }

  /**
   * The stored rows of timer_stats, if they reflect the snapshot and are few enough that searching
   * them is quicker than working out one job's. This never derives anything.
   */
  public Optional<Dataset<Row>> timerStatsAtHand() {
    return usable(store.latest())
        .filter(this::isCurrent)
        // Elsewhere Delta's reader would first run Spark jobs to load the table's log.
        .filter(stored -> lake.folder().isPresent())
        .map(this::read)
        .filter(rows -> bytes(rows) <= MOST_BYTES_AT_HAND)
        .map(rows -> Derivation.kind(rows, Derivation.TIMER_STATS));
  }

  private Derivation derivation(Optional<Stored> stored, double minChange) {
    return stored
        .map(
            old ->
                Derivation.updating(read(old), snapshot, minChange, old.minChange() != minChange))
        .orElseGet(() -> Derivation.afresh(snapshot, minChange, ofEarlierRelease()));
  }

  private Optional<Dataset<Row>> ofEarlierRelease() {
    return store
        .latest()
        .filter(version -> parse(version.note()).has("derivation"))
        .map(version -> store.read(version.number()))
        .filter(rows -> List.of(rows.columns()).contains("incident"));
  }

  /** The lake's own. A current table's note spares the Spark job. */
  private double minChange(Optional<Stored> stored) {
    return stored
        .filter(this::isCurrent)
        .map(Stored::minChange)
        .or(() -> snapshot.setting(MIN_CHANGE))
        .orElse(DEFAULT_MIN_CHANGE);
  }

  private Optional<Stored> usable(Optional<Version> latest) {
    JsonNode note = parse(latest.map(Version::note).orElse(""));
    return latest
        .filter(version -> snapshot.version() >= 0 && note.path("derivation").asInt() == DERIVATION)
        .map(
            version ->
                new Stored(version, note.path("stamp").asText(), note.path(MIN_CHANGE).asDouble()));
  }

  boolean isCurrent() {
    return usable(store.latest()).filter(this::isCurrent).isPresent();
  }

  private boolean isCurrent(Stored stored) {
    return stored.stamp().equals(snapshot.tablesStamp());
  }

  private Dataset<Row> read(Stored stored) {
    return store.read(stored.version().number());
  }

  private static double bytes(Dataset<Row> stored) {
    return stored.queryExecution().optimizedPlan().stats().sizeInBytes().doubleValue();
  }

  /**
   * A commit by another program has different metadata or none, which causes the table to be
   * rebuilt.
   */
  private static JsonNode parse(String note) {
    try {
      return JSON.readTree(note);
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }
}
