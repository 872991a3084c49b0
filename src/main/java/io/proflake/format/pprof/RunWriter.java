package io.proflake.format.pprof;

import io.proflake.format.DumpException;
import io.proflake.format.DumpFile;
import io.proflake.format.Limits;
import io.proflake.format.Reading;
import io.proflake.format.Run;
import io.proflake.format.Span;
import io.proflake.format.Trait;
import io.proflake.format.tau.Metric;
import io.proflake.format.tau.Tally;
import io.proflake.format.tau.TauTraits;
import io.proflake.format.tau.ThreadProfile;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a run of the sections of one report. */
final class RunWriter {
  private static final String OTHERS = "-others-";

  private final DumpFile file;
  private final Reading reading;
  private final Run run;
  private final long firstLine;
  private final @Nullable Span span;
  private final Metric metric;
  private final ThreadProfile profile = new ThreadProfile();
  private final Tally tally = new Tally();
  private final Marks marks = new Marks();
  private final Set<Heading> seen = new HashSet<>();
  private final Set<String> reasons = new HashSet<>();
  private @Nullable Heading pending;
  private @Nullable ReportTable lastThread;
  private @Nullable ReportTable total;
  private @Nullable ReportTable mean;
  private long shortTableEnd;
  private int threads;
  private boolean measured;
  private boolean cut;
  private boolean summarised;

  /**
   * The span is null for a pasted report, which shares a line with other text. Its fingerprint is
   * then taken from its rows.
   */
  RunWriter(DumpFile file, Reading reading, long firstLine, @Nullable Span span, Metric metric)
      throws DumpException {
    this.file = file;
    this.reading = reading;
    this.run = reading.run();
    this.firstLine = firstLine;
    this.span = span;
    this.metric = metric;
  }

  /** Whether such a section can be this report's next; if not, it begins another. */
  boolean continuesWith(Heading heading, TableColumns layout) {
    return !seen.contains(heading)
        && (heading.summary() || !summarised || layout.events())
        && (layout.events() || layout.counts() != metric.clock());
  }

  void open(Heading heading, long line) throws DumpException {
    seen.add(heading);
    Limits.ENTRIES.check(seen.size(), line);
    summarised |= heading.summary();
  }

  /** Makes the current line part of the report's identity. */
  void include(String text) {
    if (span == null) {
      run.own(text + "\n");
    } else {
      span.extend();
    }
  }

  /** Marks the run partial because a table lacks rows, which are then unknown and not 0. */
  void partial(long line, String why) {
    run.trait(Trait.OMITS_SMALL_TIMERS);
    if (reasons.add(why)) {
      run.partial(file, line, why);
    }
  }

  void cut(long line) {
    cut = true;
    partial(
        line,
        "the report is cut short here. Was the job killed, or only a part copied? Bring all that pprof printed");
  }

  /** Whether the table seems to lack rows at its end. */
  boolean lacksRows(ReportTable section) throws DumpException {
    if (section.heading().kind() == Heading.Kind.MEAN && total != null) {
      return section.size() < total.size() || endsInHalfAName(section, total);
    }

    if (section.heading().kind() == Heading.Kind.NODE
        && lastThread != null
        && endsInHalfAName(section, lastThread)) {
      return true;
    }

    return section.layout().events() || section.size() == 0 || lacksTime(section);
  }

  /** Notes a table that may have been shortened, by hand or by {@code pprof | head}. */
  void endedByOtherText(ReportTable section, long line) throws DumpException {
    Heading.Kind kind = section.heading().kind();
    boolean givesRows = kind == Heading.Kind.NODE || (kind == Heading.Kind.MEAN && threads == 0);
    if (shortTableEnd == 0 && givesRows && lacksTime(section)) {
      shortTableEnd = line;
    }
  }

  // In a whole table the exclusive values add up to the root's inclusive one, apart from rounding.
  private boolean lacksTime(ReportTable section) throws DumpException {
    ThreadProfile flat = new ThreadProfile();
    double sum = 0;
    double top = 0;
    for (Row.Timer row : section.rows(Row.Timer.class)) {
      if (flat.add(row.name(), 0, 0, 0)) {
        sum +=
            row.excl()
                + (metric.clock() && row.excl() >= Row.Timer.RESOLUTION ? Row.Timer.RESOLUTION : 0);
        top = Math.max(top, row.incl());
      }
    }

    return sum < top * 0.998;
  }

  /** Whether the last row reads as a timer, but is the start of a call path and so counts twice. */
  static boolean endsInHalfAPath(ReportTable section) throws DumpException {
    List<Row.Timer> rows = section.rows(Row.Timer.class);
    ThreadProfile flat = new ThreadProfile();
    double sum = 0;
    double top = 0;
    boolean begunPath = false;
    for (Row.Timer row : rows) {
      Row.Timer last = rows.get(rows.size() - 1);
      if (flat.add(row.name(), 0, 0, 0)) {
        sum += row.excl();
        top = Math.max(top, row.incl());
        begunPath |= !row.equals(last) && (row.name() + " =").startsWith(last.name());
      }
    }

    return begunPath && sum > top * 1.002;
  }

  void take(ReportTable section, long line) throws DumpException {
    Heading heading = section.heading();
    switch (heading.kind()) {
      case NODE -> {
        if (pending != null
            && (pending.node() != heading.node() || pending.thread() != heading.thread())) {
          flush();
        }

        threads++;
        lastThread = section;
        pending = heading;
        tally.count(heading.node(), heading.thread());
        Row.Timer top = add(section, profile, line);
        marks.thread(heading, top, section);
      }
      case EVENTS -> {
        for (Row.Event event : section.rows(Row.Event.class)) {
          if (event.samples() > 0) {
            run.rows()
                .event(
                    heading.node(),
                    heading.thread(),
                    event.name(),
                    event.samples(),
                    event.min(),
                    event.max(),
                    event.mean(),
                    event.stddev());
          }
        }
      }
      case TOTAL -> total = section;
      case MEAN -> mean = section;
      case MIN, MAX -> {}
    }
  }

  /** Keeps the run, or refuses it. */
  void finish(long line) throws DumpException {
    flush();
    boolean whole = true;
    if (threads > 0) {
      whole = tally.write(run);
      if (threads > 1 && !summarised) {
        partial(
            line,
            "the report stops before its FUNCTION SUMMARY, so later threads may be missing. Bring all that pprof printed");
      }

      if (mean != null) {
        marks.mean(top(mean, new ThreadProfile()), mean);
      }
    } else if (mean != null) {
      marks.mean(add(mean, profile, line), mean);
      profile.writeMeans(run.rows(), metric, new ThreadProfile(), new ThreadProfile());
      TauTraits.mark(run.trait(Trait.MEANS_OVER_THREADS), profile);
      inferRanks(mean);
    }

    if (measured) {
      if (shortTableEnd > 0 && reasons.isEmpty()) {
        partial(
            shortTableEnd,
            "the table that ends here lacks rows: its exclusive values add up to less than its largest inclusive one. Bring all that pprof printed");
      }

      marks.write(run, threads > 0, whole && reasons.isEmpty());
      if (file.folderName().startsWith("MULTI__")) {
        run.belongsAbove();
      }

      if (span != null) {
        run.own(span);
      }

      run.keep();
      return;
    }

    if (span != null) {
      span.close();
    }

    if (total != null && total.size() > 0) {
      reading.refuse(
          file,
          firstLine,
          "pprof's total table without its mean table says nothing about any one rank. Bring all that pprof printed");
    } else if (cut) {
      reading.refuse(
          file,
          firstLine,
          "pprof's report ends before its first row. Bring all that pprof printed");
    }
  }

  private Row.@Nullable Timer add(ReportTable section, ThreadProfile into, long line)
      throws DumpException {
    for (Row.Timer row : section.rows(Row.Timer.class)) {
      if (row.name().equals(OTHERS)) {
        partial(
            line,
            "pprof -n lumped some timers together as -others-, which is left out. Run pprof without -n");
      } else {
        measured = true;
      }
    }

    return top(section, into);
  }

  /** Adds the rows, and returns the flat one with the largest inclusive value. */
  private static Row.@Nullable Timer top(ReportTable section, ThreadProfile into)
      throws DumpException {
    Row.Timer top = null;
    for (Row.Timer row : section.rows(Row.Timer.class)) {
      if (!row.name().equals(OTHERS)
          && into.add(row.name(), row.calls(), row.excl(), row.incl())
          && (top == null || row.least() > top.least())) {
        top = row;
      }
    }

    return top;
  }

  private void flush() {
    if (pending != null) {
      if (threads == 1) {
        TauTraits.mark(run, profile);
      }

      profile.write(run.rows(), pending.node(), pending.thread(), metric);
      tally.measure(pending.node(), pending.thread(), metric, profile);
      profile.clear();
      pending = null;
    }
  }

  /** This really counts threads: the summaries do not say how they fall into ranks. */
  private void inferRanks(ReportTable means) {
    if (total == null || means.size() == 0) {
      return;
    }

    Row.Timer first = means.rows(Row.Timer.class).get(0);
    for (Row.Timer sum : total.rows(Row.Timer.class)) {
      double ranks = Math.rint(sum.calls() / first.calls());
      if (sum.name().equals(first.name()) && ranks >= 1 && ranks <= (double) Limits.RANKS.most()) {
        run.ranks((int) ranks).param("ranks_inferred", "true");
        return;
      }
    }
  }

  private static boolean endsInHalfAName(ReportTable section, ReportTable earlier) {
    if (section.size() == 0) {
      return true;
    }

    String last = section.rows(Row.Timer.class).get(section.size() - 1).name();
    List<String> names = earlier.rows(Row.Timer.class).stream().map(Row.Timer::name).toList();
    return !names.contains(last) && names.stream().anyMatch(name -> name.startsWith(last));
  }
}
