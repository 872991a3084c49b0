package io.proflake.report.page;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.proflake.history.Story;
import io.proflake.report.content.OverviewRows.Cause;
import io.proflake.report.content.OverviewRows.History;
import io.proflake.report.content.OverviewRows.Host;
import io.proflake.report.content.OverviewRows.Run;
import io.proflake.report.content.OverviewRows.Step;
import io.proflake.report.content.OverviewRows.TimerValues;
import io.proflake.report.content.OverviewRows.Together;
import io.proflake.report.content.OverviewRows.Totals;
import io.proflake.report.content.ReportContent;
import io.proflake.report.content.ReportContent.Details;
import io.proflake.report.content.ReportContent.Overview;
import io.proflake.report.content.ReportContent.Ranks;
import io.proflake.report.content.ReportContent.Scaling;
import io.proflake.report.content.ReportJson;
import io.proflake.report.content.ReportLimits;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Made-up content of series and their changes, without details of single jobs. Nights count from 1.
 */
public final class MadeLake {
  private final List<History> histories = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();
  private final List<TimerValues> values = new ArrayList<>();
  private final List<TimerValues> metrics = new ArrayList<>();

  public static long night(int night) {
    return Instant.parse("2026-02-28T02:00:00Z").toEpochMilli() + TimeUnit.DAYS.toMillis(night);
  }

  public static Run run(String job, String series, int night, int ranks, double time) {
    return new Run(
        job,
        night,
        series,
        "tau",
        "app",
        null,
        ranks,
        null,
        "complete",
        night(night),
        false,
        time,
        null,
        null,
        20.0,
        0.75,
        0.8,
        0.6,
        time * ranks / 3600,
        false,
        false,
        false);
  }

  /** A copy of a row with another value in one field, which is named as in the queries. */
  public static <T> T with(T row, String field, Object value) {
    ObjectNode json = ReportJson.read(ReportJson.forScript(row), ObjectNode.class);
    json.putPOJO(field, value);
    @SuppressWarnings("unchecked") // An object's class is that of its type.
    Class<T> type = (Class<T>) row.getClass();
    return ReportJson.read(ReportJson.forScript(json), type);
  }

  /**
   * A series named like its history, with the jobs NAME/NIGHT and a timer that takes half the time.
   */
  public MadeLake series(String name, int nights, IntToDoubleFunction time) {
    List<Run> runs =
        IntStream.rangeClosed(1, nights)
            .mapToObj(night -> run(name + "/" + night, name, night, 8, time.applyAsDouble(night)))
            .toList();
    histories.add(
        new History(
            name, nights, runs, nights < 8 ? "too short" : "steady", 0.01, false, List.of(), null));
    values.add(
        new TimerValues(
            name,
            "solve",
            "solve",
            null,
            false,
            IntStream.range(0, nights).boxed().toList(),
            runs.stream().map(run -> run.time() / 2).toList(),
            1));
    return this;
  }

  /** Adds a metric to the series that was added last. */
  public MadeLake metric(String name, String unit, IntToDoubleFunction value) {
    History history = histories.get(histories.size() - 1);
    List<Integer> runs = IntStream.range(0, history.runs().size()).boxed().toList();
    List<Double> figures = runs.stream().map(run -> value.applyAsDouble(run + 1)).toList();
    metrics.add(
        new TimerValues(history.history(), "metric " + name, name, unit, false, runs, figures, 1));
    return this;
  }

  /** Keeps only some nights of the series that was added last, and none of its timers. */
  public MadeLake only(IntPredicate night) {
    return edit(
        history -> {
          values.removeIf(timer -> timer.history().equals(history.history()));
          return with(
              history,
              "runs",
              history.runs().stream().filter(run -> night.test(run.position())).toList());
        });
  }

  /** Changes the series that was added last. */
  public MadeLake edit(UnaryOperator<History> change) {
    histories.add(change.apply(histories.remove(histories.size() - 1)));
    return this;
  }

  /** Adds a step from 100 s to the series that was added last. */
  public MadeLake step(int night, double after, String state) {
    History history = histories.get(histories.size() - 1);
    steps.add(step(history, night, after, state, "solve"));
    return this;
  }

  public static Step step(History history, int night, double after, String state, String timer) {
    String day = PageText.day(night(night));
    double delta = after - 100;
    return new Step(
        history.history(),
        history.latest().series(),
        state,
        day + (delta > 0 ? "-slower" : "-faster"),
        "step",
        history.runs().get(night - 1).job(),
        history.runs().get(night - 2).job(),
        night(night),
        null,
        null,
        "s",
        delta > 0,
        100,
        after,
        after,
        after / 100,
        Math.abs(Math.log(after / 100)),
        true,
        true,
        List.of(1 - night, 0, 0, history.runs().size() + 1 - night),
        List.of(new Cause(timer, 60, 60 + delta, "slower", 1.0, false)),
        1,
        Map.of(),
        List.of("compiler: gcc 12 -> gcc 13"),
        Map.of(),
        String.format(
            Locale.ROOT,
            "%.1f%% slower since %s (100 s -> %.0f s): %s %+.0f s",
            delta,
            day,
            after,
            Story.shortened(timer),
            delta),
        new Together(
            List.of(day + (delta > 0 ? "-slower" : "-faster")), null, Map.of(), night(night), 1),
        1,
        1);
  }

  public List<History> histories() {
    return histories;
  }

  public Overview overview() {
    long jobs = histories.stream().mapToLong(History::total).sum();
    long singles = histories.stream().filter(history -> history.total() == 1).count();
    Long last =
        histories.stream()
            .map(History::latest)
            .filter(run -> !run.datedByFile())
            .map(Run::runAt)
            .max(Long::compare)
            .orElse(null);
    List<Step> counted = steps.stream().map(this::counted).toList();
    Totals totals =
        new Totals(
            jobs,
            histories.size(),
            singles,
            0,
            last == null ? null : night(1),
            last,
            null,
            0,
            false);
    return new Overview(
        List.of(totals),
        counted,
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        List.of());
  }

  private Step counted(Step step) {
    List<Step> ofState =
        steps.stream().filter(other -> other.state().equals(step.state())).toList();
    long series = steps.stream().filter(other -> other.incident().equals(step.incident())).count();
    return with(
        with(
            with(step, "total", (long) ofState.size()),
            "incidents",
            ofState.stream().map(Step::incident).distinct().count()),
        "together",
        with(step.together(), "series", series));
  }

  /** No job has a page. */
  public ReportContent content() {
    return new ReportContent(
        overview(),
        histories,
        List.of(),
        with(with(Details.NONE, "values", values), "metrics", metrics),
        Ranks.NONE,
        Scaling.NONE,
        null);
  }

  /** A steady series, an incident in three series, and a change of each other state. */
  public static MadeLake ofIncidents() {
    MadeLake lake = new MadeLake().series("calm", 40, night -> 100 + night % 2);
    for (int ranks : List.of(16, 128, 1024)) {
      lake.series(
              "glacier_model_with_a_long_name_np" + ranks + "_second_order",
              40,
              night -> night < 20 ? 100 : 130)
          .step(20, 130, "open");
    }

    return lake.series("known", 40, night -> night < 12 ? 100 : 150)
        .step(12, 150, "accepted")
        .series("sudden", 40, night -> night < 40 ? 100 : 200)
        .step(40, 200, "unconfirmed")
        .series(
            "restless", 40, night -> night < 30 ? 100 : night < 32 ? 140 : night < 34 ? 90 : 110)
        .step(30, 140, "fixed")
        .step(32, 90, "improvement")
        .step(34, 110, "open");
  }

  /** More of everything than the front page shows. */
  public static ReportContent ofCaps() {
    MadeLake lake = new MadeLake().series("long", ReportLimits.OVERVIEW_NIGHTS + 5, night -> 100);
    for (int night = 2; night < ReportLimits.INCIDENTS + 12; night++) {
      lake.step(night, 110, night < 10 ? "open" : "fixed");
    }

    lake.series("single", 1, night -> 100);
    for (int each = 0; each < ReportLimits.OVERVIEW_SERIES; each++) {
      lake.series("short" + each, 8, night -> 100).edit(history -> with(history, "total", 5_000));
    }

    Overview overview = lake.overview();
    Totals totals = with(with(overview.total(), "histories", 1_600), "singles", 700);
    List<Step> steps =
        overview.steps().stream()
            .map(step -> step.needsAttention() ? step : with(step, "total", 5_000))
            .toList();
    List<Host> hosts =
        IntStream.rangeClosed(0, ReportLimits.HOSTS)
            .mapToObj(host -> new Host("node" + host, 3, 3, 0.1, List.of()))
            .toList();
    return with(
        lake.content(),
        "overview",
        new Overview(
            List.of(totals),
            steps,
            List.of(),
            List.of(),
            hosts,
            List.of(),
            List.of(),
            List.of(),
            List.of()));
  }
}
