package io.proflake.report.page;

import static io.proflake.report.page.MadeLake.night;
import static io.proflake.report.page.MadeLake.with;

import io.proflake.report.content.JobPageRows.Bin;
import io.proflake.report.content.JobPageRows.Counter;
import io.proflake.report.content.JobPageRows.Event;
import io.proflake.report.content.JobPageRows.Facts;
import io.proflake.report.content.JobPageRows.Frame;
import io.proflake.report.content.JobPageRows.Heat;
import io.proflake.report.content.JobPageRows.Memory;
import io.proflake.report.content.JobPageRows.Param;
import io.proflake.report.content.JobPageRows.Peer;
import io.proflake.report.content.JobPageRows.Size;
import io.proflake.report.content.JobPageRows.Timer;
import io.proflake.report.content.OverviewRows.History;
import io.proflake.report.content.OverviewRows.Host;
import io.proflake.report.content.OverviewRows.Loss;
import io.proflake.report.content.OverviewRows.ParamValues;
import io.proflake.report.content.OverviewRows.Problem;
import io.proflake.report.content.OverviewRows.Ranked;
import io.proflake.report.content.OverviewRows.Run;
import io.proflake.report.content.OverviewRows.Step;
import io.proflake.report.content.OverviewRows.TimerValues;
import io.proflake.report.content.OverviewRows.Totals;
import io.proflake.report.content.OverviewRows.Usage;
import io.proflake.report.content.ReportContent;
import io.proflake.report.content.ReportContent.Details;
import io.proflake.report.content.ReportContent.Overview;
import io.proflake.report.content.ReportContent.Ranks;
import io.proflake.report.content.ReportContent.Scaling;
import io.proflake.report.content.ScalingRows.Curve;
import io.proflake.report.content.ScalingRows.Member;
import io.proflake.report.content.ScalingRows.Point;
import io.proflake.report.content.ScalingRows.Study;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Made-up content with something in every table and chart: twelve nights with a step on the ninth.
 * Only nights 6, 8 to 10 and 12 have pages, and only the last has all details. Every name ends in
 * {@code tail}.
 */
public record Sample(String tail) {
  public static final String MARKUP =
      "</script><img src=x onerror=\"document.title='ran'\"><!-- {b} {a|x} &amp;";
  public static final String LONG_NAME = longName("int");
  public static final String LONG_TWIN = longName("bool");
  public static final Instant NOW = Instant.parse("2026-03-13T06:00:00Z");

  private static String longName(String last) {
    return "void mesh::Stencil<"
        + "std::pair<mesh::Cell<double,3>,mesh::Face<float,2>>,".repeat(6)
        + last
        + ">::apply(int)";
  }

  public String job(int night) {
    return "nightly/" + night + "/case" + tail;
  }

  public String series() {
    return "app /scratch/team/nightly/*/case" + tail;
  }

  public String solve() {
    return "solve" + tail;
  }

  public ReportContent content() {
    List<Run> runs =
        IntStream.rangeClosed(1, 12)
            .mapToObj(
                night ->
                    MadeLake.run(
                        job(night), series(), night, 256, (night < 9 ? 100 : 120) + night % 3))
            .toList();
    History history = new History("h", 12, runs, "steady", 0.01, false, List.of(), null);
    Run partial = with(MadeLake.run("killed" + tail, series(), 13, 256, 7), "status", "partial");
    Step step =
        with(
            MadeLake.step(history, 9, 120, "open", solve()),
            "changed_params",
            Map.of("compiler" + tail, "gcc 12 -> gcc 13" + tail));
    Overview overview =
        new Overview(
            List.of(new Totals(13, 1, 0, 1, night(1), night(13), 92.0, 0, true)),
            List.of(step),
            List.of(
                new Problem(
                    "/scratch/team/nightly/2026-03-14/case" + tail,
                    41L,
                    null,
                    "refused",
                    "The file ends here." + tail,
                    900),
                new Problem(
                    "/scratch/killed",
                    null,
                    partial.job(),
                    "warning",
                    "Rank 3 has no file." + tail,
                    1)),
            List.of(partial),
            List.of(new Host("node7" + tail, 5, 4, 0.25, List.of(job(12), job(2)))),
            List.of(new Usage("app", null, 92, false, job(12))),
            List.of(
                new Usage("app", solve(), 60, false, null),
                new Usage("app", LONG_NAME, 12, true, null)),
            List.of(new Loss(job(12), null, "outlier", 3.5, "It took 150 s." + tail, 3.5)),
            List.of(new Ranked("study" + tail, "strong", 4, 16, 0.5, 8.0, 1)));
    List<Run> pages =
        List.of(runs.get(5), runs.get(7), runs.get(8), runs.get(9), runs.get(11), partial);
    return new ReportContent(
        overview, List.of(history), pages, details(runs), ranks(), scaling(), "app=app" + tail);
  }

  private Details details(List<Run> runs) {
    String job = job(12);
    return new Details(
        List.of(
            values(solve(), runs, run -> run.time() - 40),
            values(LONG_NAME, runs.subList(0, 11), run -> 16)),
        List.of(),
        List.of(
            new ParamValues(
                "h",
                "compiler" + tail,
                IntStream.range(0, 12).boxed().toList(),
                IntStream.range(0, 12)
                    .mapToObj(run -> (run < 8 ? "gcc 12" : "gcc 13") + tail)
                    .toList(),
                1)),
        List.of(
            new Facts(
                job,
                "file:/scratch/" + job,
                "started_at",
                List.of(new Param("flags" + tail, "-O2" + tail)),
                900)),
        IntStream.range(0, 30).mapToObj(this::timer).toList(),
        Stream.of(6, 8, 9, 10, 12)
            .map(night -> frames(job(night), night < 9 ? 60 : 80))
            .flatMap(List::stream)
            .toList(),
        List.of(
            new Size(job, false, "MPI_Send" + tail, 10, 2560.0, 512.0, 900),
            new Size(job, false, "MPI_Bcast", 3, 256.0, 128.0, 900),
            new Size(job, true, "MPI_Bcast", 3, 1.0, 0.5, 1)),
        IntStream.range(0, 32)
            .mapToObj(bin -> new Peer(job, bin, (bin + 1) % 32, 80.0, 1024.0 * (bin + 1), 2.0))
            .toList(),
        List.of(new Counter(job, "PAPI_FP_OPS" + tail, solve(), 4e9, 5e9, 6e9, 900)),
        List.of(new Memory(job, "Device" + tail, solve(), 12.0, 1536.0, 3145728.0, 900)),
        List.of(new Event(job, "Heap" + tail, false, 40, 1.0, 2.5, 4.0, 900)));
  }

  private Timer timer(int place) {
    double part = 1.0 / (1 + 4 * place);
    String name =
        place < 4 && place != 2
            ? List.of(solve(), LONG_NAME, "", LONG_TWIN).get(place)
            : "timer " + place;
    return new Timer(
        job(12),
        name,
        1000.0 * place + 1,
        80 * part,
        90 * part,
        0.6 * part,
        true,
        "excl",
        false,
        256,
        256L,
        80 * part,
        place == 2 ? null : 70 * part,
        100 * part,
        false,
        20 * part,
        5,
        false,
        4000);
  }

  private List<Frame> frames(String job, double solving) {
    return List.of(
        new Frame(job, 1, "main", 1.0, 4.0, solving + 40, false, false, false),
        new Frame(job, 2, solve(), 10.0, solving, solving + 16, false, false, false),
        new Frame(job, 3, LONG_NAME, 50.0, 16.0, 16.0, false, false, false),
        new Frame(job, 2, "MPI_Wait()", 9.0, 20.0, 20.0, false, false, false),
        new Frame(job, 1, "worker" + tail, 1.0, 90.0, 90.0, true, false, false));
  }

  private static TimerValues values(String timer, List<Run> runs, ToDoubleFunction<Run> time) {
    return new TimerValues(
        "h",
        timer,
        timer,
        null,
        false,
        IntStream.range(0, runs.size()).boxed().toList(),
        runs.stream().map(time::applyAsDouble).toList(),
        900);
  }

  /** All ranks enter the first timer. Only three of the first bin's four enter the second. */
  private Ranks ranks() {
    String job = job(12);
    List<Bin> bins =
        IntStream.range(0, 64)
            .mapToObj(
                bin ->
                    new Bin(
                        job,
                        bin,
                        4 * bin,
                        4 * bin + 3,
                        4,
                        "node" + bin / 8 + tail,
                        bin == 1 ? Map.of(5, "node0") : Map.of()))
            .toList();
    List<Heat> heat =
        IntStream.rangeClosed(0, 64)
            .mapToObj(
                bin ->
                    bin == 64
                        ? new Heat(job, 1, 0, 3, 15.0, 20.0, 2)
                        : new Heat(job, 0, bin, 4, 79.0, bin == 1 ? 100.0 : 81.0, 4 * bin + 1))
            .toList();
    return new Ranks(bins, heat);
  }

  /**
   * The timer takes the same time at both scales: the worst of a strong study, and ideal in a weak
   * one.
   */
  private Scaling scaling() {
    String name = "study" + tail;
    Point base = new Point(4, 100.0, 1.0, 1.0, 0.0, null, 1);
    Point timerBase = new Point(4, 4.0, 1.0, 1.0, 0.0, null, 1);
    List<Curve> strong =
        List.of(
            new Curve(
                null,
                List.of(
                    base,
                    new Point(16, 28.0, 100 / 28.0, 25 / 28.0, 10.7, 0.04, 2),
                    new Point(64, 10.0, 10.0, 0.625, 37.5, 0.04, 1))),
            new Curve(solve(), List.of(timerBase, new Point(64, 4.0, 1.0, 0.0625, 37.5, 1.0, 1))));
    List<Curve> weak =
        List.of(
            new Curve(
                null,
                List.of(
                    base,
                    new Point(16, 28.0, 400 / 28.0, 100 / 28.0, 0.0, null, 2),
                    new Point(64, 10.0, 160.0, 10.0, 0.0, null, 1))),
            new Curve(solve(), List.of(timerBase, new Point(64, 4.0, 16.0, 1.0, 0.0, 0.0, 1))));
    return new Scaling(
        List.of(
            new Study(name, false, 9, 3, strong, List.of()),
            new Study(name, true, 9, 3, weak, List.of("Far above 100%" + tail))),
        List.of(new Member(name, 64, job(12), false)));
  }
}
