package io.proflake.history;

import io.proflake.stats.ChangePoints;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A step or a drift in one history, with its causes and its state.
 *
 * @param span where it may lie, given the noise
 * @param timer null for a change of the whole run
 * @param now the median of the latest runs, for the same timer and on the same scale as {@code
 *     before} and {@code after}
 * @param causes the timers that moved with it, largest first
 * @param commits the commit ranges that may have introduced it, keyed by param name
 * @param recovery the first run that was as fast as before the change; null if there is none
 * @param acceptance the reason for which it was accepted, which may be empty
 */
public record Change(
    History history,
    Shift shift,
    Span span,
    @Nullable Cause timer,
    double now,
    State state,
    List<Cause> causes,
    SortedMap<String, String> params,
    SortedMap<String, String> commits,
    @Nullable RunProfile recovery,
    @Nullable String acceptance) {

  /**
   * A change is recent for this many runs: twice the five runs that confirm a step, since noise can
   * delay the confirmation.
   */
  private static final int RECENT_RUNS = 2 * ChangePoints.SHORTEST;

  /**
   * A change older than this many runs, a month of nightly runs, is never reported as new, even in
   * a lake's first digest.
   */
  private static final int OLD_RUNS = 30;

  /**
   * A change that began at most this long before the series' latest run can be reported as new,
   * however many runs have followed. Three days cover a weekend.
   */
  private static final long RECENT_MICROS = TimeUnit.DAYS.toMicros(3);

  /**
   * The states that can be determined from one history alone. The state {@code stale} depends on
   * the rest of the lake and is set later.
   */
  public enum State {
    OPEN,
    ACCEPTED,
    FIXED,
    IMPROVEMENT,
    UNCONFIRMED;

    public String sqlName() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public RunProfile first() {
    return history.runs().get(shift.at());
  }

  public RunProfile previous() {
    return history.runs().get(shift.at() - 1);
  }

  public double before() {
    return shift.before(values());
  }

  public double after() {
    return shift.after(values());
  }

  public double delta() {
    return after() - before();
  }

  public Measured measured() {
    return history.measured();
  }

  public boolean isWorse() {
    return measured().higherIsBetter() ? delta() < 0 : delta() > 0;
  }

  /**
   * By what fraction the whole run got worse: 1 for twice the time or half the rate. It is negative
   * for an improvement.
   */
  public double impact() {
    return (timer == null ? shift.delta(history.times()) : delta()) / shift.before(history.times());
  }

  /** The part of {@link #impact} that is left in the latest runs. */
  public double impactNow() {
    return impact() * (now - before()) / delta();
  }

  /**
   * Whether the runs on its two sides were read by different versions of their parser, as happens
   * when the older dumps are gone. The change may then be only the parser's correction.
   */
  public boolean crossesParsers() {
    return history.runs().subList(span.earliest() - 1, span.latest() + 1).stream()
            .map(RunProfile::parser)
            .distinct()
            .count()
        > 1;
  }

  /** Whether a step began, or a drift was still rising, within the latest few runs. */
  public boolean isRecent() {
    return history.runs().size() - shift.afterStart() <= RECENT_RUNS;
  }

  /**
   * Whether the digest should list this change as new if no earlier digest reported it. False if
   * the change is old, or if its runs have long been in the lake and it only now became
   * significant.
   */
  public boolean isNewsworthy() {
    List<RunProfile> since = history.runs().subList(shift.afterStart(), history.runs().size());
    long age = since.get(since.size() - 1).runMicros() - since.get(0).runMicros();
    if (age <= RECENT_MICROS) {
      return true;
    }

    if (since.size() > OLD_RUNS) {
      return false;
    }

    long lastIngest = since.stream().mapToLong(RunProfile::ingestMicros).max().orElse(0);
    return age <= OLD_RUNS * Rhythm.of(history.runs()).usualGap()
        && since.stream().filter(run -> run.ingestMicros() < lastIngest).count() <= RECENT_RUNS;
  }

  /**
   * True for a change of the whole run. A change of one timer matters only if the whole run's time
   * changed in the same direction by at least {@code minChange}, whether or not that is
   * significant.
   */
  public boolean mattersToRun(double minChange) {
    double moved = shift.after(history.times()) / shift.before(history.times()) - 1;
    return timer == null || (moved * delta() > 0 && Math.abs(moved) >= minChange);
  }

  /**
   * The jobs around the change's start. When more runs arrive, the estimated start may move to any
   * of them.
   */
  public List<String> nearby() {
    int length = shift.afterStart() - shift.at();
    int from = Math.max(0, shift.at() - Shifts.SAME_EVENT - length);
    int to = Math.min(history.runs().size(), shift.afterStart() + Shifts.SAME_EVENT + 1);
    return history.runs().subList(from, to).stream().map(RunProfile::job).toList();
  }

  /** The commits, by param, of the last run that is surely before it. */
  public Map<String, String> lastGood() {
    return history.params().revision(Math.max(0, span.earliest() - 1));
  }

  /** The commits of the first run that is surely after it. */
  public Map<String, String> firstBad() {
    return history.params().revision(span.latest());
  }

  public double pValue() {
    return shift.pValue(values());
  }

  /** The part of the whole run's change that is in no timer, in seconds. */
  double untimed() {
    return shift.delta(history.times())
        - history.tracks().stream()
            .filter(track -> !track.inclusive())
            .mapToDouble(track -> shift.delta(track.times()))
            .sum();
  }

  private double[] values() {
    return timer == null ? history.values() : timer.track().times();
  }
}
