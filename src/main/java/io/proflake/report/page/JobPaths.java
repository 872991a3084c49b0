package io.proflake.report.page;

import io.proflake.analysis.question.PathNesting;
import io.proflake.history.Story;
import io.proflake.history.TimerKey;
import io.proflake.report.content.JobPageRows.Frame;
import io.proflake.report.content.OverviewRows.History;
import io.proflake.report.content.OverviewRows.Run;
import io.proflake.report.content.ReportLimits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A job's call paths: a flame graph of those that are a tree of time, and a table of the others.
 */
final class JobPaths {
  /**
   * A frame of the flame graph.
   *
   * @param id the same for this path in other runs, also when line numbers move
   * @param width its inclusive time, less what it takes to fit into its caller
   * @param href its timer's history
   */
  record Box(
      String id,
      int depth,
      String name,
      float width,
      @Nullable Float incl,
      @Nullable Float excl,
      @Nullable Double calls,
      boolean hasParts,
      @Nullable String href) {}

  /**
   * The frames, depth first.
   *
   * @param cut whether lighter paths were left out, so that a missing path may still have run
   */
  record Flame(List<Box> boxes, boolean cut) {}

  private record CallPath(Frame frame, @Nullable String caller) {}

  private final SiteLinks links;
  private final Run run;
  private final @Nullable History history;
  private final List<Frame> all;
  private final List<Frame> main;
  private final boolean isTree;

  JobPaths(ContentIndex index, SiteLinks links, Run run) {
    this.links = links;
    this.run = run;
    this.history = index.history(run);
    this.all = index.rows(index.content().details().frames(), run.job());
    this.main = all.stream().filter(frame -> !frame.otherThread()).toList();
    this.isTree =
        !run.overlappingPaths()
            && ContentIndex.largest(main, Frame::incl) > 0
            && PathNesting.holds(
                main.stream()
                    .filter(frame -> !frame.estimated())
                    .map(frame -> new PathNesting.Node(frame.depth(), frame.incl()))
                    .toList(),
                run.time());
  }

  void addTo(PageModel page) {
    Flame flame = flame().orElse(null);
    page.data("flame", flame)
        .put("hasPaths", !all.isEmpty())
        .put("flameNote", flame == null ? "" : coverage(flame))
        .put("pathsOverlap", !isTree && ContentIndex.largest(main, Frame::incl) > 0)
        .put("partsNote", partsNote())
        .put("pathGrid", table())
        .put(
            "pathNote",
            isCut()
                ? "Limited to the "
                    + all.size()
                    + " heaviest call paths; proflake top --paths lists more."
                : "");
  }

  /** Tells a timer's two times apart, if what lies below it here is not in the table of timers. */
  private String partsNote() {
    return all.stream()
        .filter(Frame::hasParts)
        .findFirst()
        .map(
            frame ->
                "The frames below a timer are its parts, and not timers of their own. So Top timers gives "
                    + Story.shortened(frame.timer())
                    + " "
                    + PageText.seconds(frame.incl())
                    + " with its parts; "
                    + PageText.seconds(frame.excl())
                    + " of that is outside them.")
        .orElse("");
  }

  private boolean isCut() {
    return all.size() >= ReportLimits.PATHS;
  }

  Optional<Flame> flame() {
    if (!isTree) {
      return Optional.empty();
    }

    double[] widths = widths();
    List<Box> boxes = new ArrayList<>();
    List<String> trail = new ArrayList<>(List.of(""));
    Map<String, String> identities = identities();
    for (int i = 0; i < main.size(); i++) {
      Frame frame = main.get(i);
      trail.subList(frame.depth(), trail.size()).clear();
      String id = SiteLinks.hash(trail.get(frame.depth() - 1) + identities.get(frame.timer()));
      trail.add(id);
      boxes.add(
          new Box(
              id,
              frame.depth(),
              frame.timer(),
              (float) widths[i],
              PageText.brief(frame.incl()),
              PageText.brief(frame.excl()),
              PageText.finite(frame.calls()),
              frame.hasParts(),
              links.timer(history, frame.timer())));
    }

    return Optional.of(new Flame(boxes, isCut()));
  }

  /** Each name without its line number, unless only that tells it from another in this run. */
  private Map<String, String> identities() {
    Map<String, String> identities = new HashMap<>();
    main.stream()
        .map(Frame::timer)
        .distinct()
        .collect(Collectors.groupingBy(TimerKey::of))
        .forEach(
            (key, names) ->
                names.forEach(name -> identities.put(name, names.size() > 1 ? name : key)));
    return identities;
  }

  /**
   * Callees that exceed their caller, by rounding or by the chance of sampling, are narrowed to
   * fit. Samples get the room that the measured callees leave.
   */
  private double[] widths() {
    int count = main.size();
    int[] callers = callers(main);
    double[] sizes = new double[count];
    double[] measured = new double[count];
    double[] sampled = new double[count];
    for (int i = count - 1; i >= 0; i--) {
      sizes[i] =
          Math.max(
              0,
              Objects.requireNonNullElse(
                  PageText.finite(main.get(i).incl()), measured[i] + sampled[i]));
      if (callers[i] >= 0) {
        (main.get(i).estimated() ? sampled : measured)[callers[i]] += sizes[i];
      }
    }

    double[] widths = sizes.clone();
    for (int i = 0; i < count; i++) {
      int caller = callers[i];
      if (caller >= 0 && sizes[i] > 0) {
        double room =
            main.get(i).estimated()
                ? (sizes[caller] - measured[caller]) / sampled[caller]
                : sizes[caller] / measured[caller];
        widths[i] =
            widths[caller] > 0
                ? sizes[i] * Math.max(0, Math.min(1, room)) * widths[caller] / sizes[caller]
                : 0;
      }
    }

    return widths;
  }

  /** The place of each frame's caller; -1 for a root. */
  private static int[] callers(List<Frame> frames) {
    int[] callers = new int[frames.size()];
    for (int i = 0; i < callers.length; i++) {
      int caller = i - 1;
      while (caller >= 0 && frames.get(caller).depth() >= frames.get(i).depth()) {
        caller = callers[caller];
      }

      callers[i] = caller;
    }

    return callers;
  }

  private String coverage(Flame flame) {
    double total =
        flame.boxes().stream().filter(box -> box.depth() == 1).mapToDouble(Box::width).sum();
    Double time = run.time();
    return "The graph spans "
        + PageText.seconds(total)
        + (time == null || !(time > 0)
            ? "."
            : ", which is "
                + PageText.percent(total / time)
                + " of the "
                + RunText.total(run)
                + ".")
        + (main.stream().anyMatch(Frame::estimated)
            ? " Samples are estimates, and are drawn no wider than the timer that they fell in."
            : "");
  }

  /** The paths that the flame graph does not show. */
  private @Nullable HtmlTable table() {
    int[] callers = callers(all);
    List<CallPath> paths =
        IntStream.range(0, all.size())
            .filter(i -> !isTree || all.get(i).otherThread())
            .mapToObj(
                i -> new CallPath(all.get(i), callers[i] < 0 ? null : all.get(callers[i]).timer()))
            .toList();
    return HtmlTable.of("paths", paths)
        .name("Timer", path -> links.timerCell(history, path.frame().timer()))
        .name("Within", path -> links.timerCell(history, path.caller()))
        .figure("Depth", path -> Cell.count(path.frame().depth()))
        .word("Thread", path -> Cell.text(!isTree && path.frame().otherThread() ? "not main" : ""))
        .figure("Inclusive (s)", path -> Cell.number(path.frame().incl()))
        .figure("Exclusive (s)", path -> Cell.number(path.frame().excl()))
        .figure("Calls", path -> Cell.count(path.frame().calls()))
        .build("");
  }
}
