package io.proflake.format.gptl;

import io.proflake.format.DumpException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The heading and rows after "Stats for thread N:". */
final class ThreadTable implements Block {
  private static final List<String> TRAILERS =
      List.of("Overhead sum", "Total calls", "TIMER OVERHEAD");

  private final TimingSection section;
  private final int thread;
  private final boolean tree;
  private @Nullable TableHeading columns;
  private @Nullable ThreadTimers timers;
  private boolean afterBlank;

  ThreadTable(TimingSection section, int thread, boolean tree) {
    this.section = section;
    this.thread = thread;
    this.tree = tree;
  }

  @Override
  public Verdict line(String text, long number, boolean terminated) throws DumpException {
    if (text.isBlank()) {
      afterBlank = true;
      return Verdict.PASSED;
    } else if (columns == null || timers == null) {
      return heading(text, number, terminated);
    }

    // A whole table has lines after it, so a last line with no end has lost some digits.
    TableHeading.Cells row = terminated ? columns.row(text) : null;
    if (row != null && timers.add(row, number)) {
      section.hold(row.label(), number);
      afterBlank = false;
      return Verdict.TAKEN;
    }

    if (!afterBlank && TRAILERS.stream().noneMatch(text.strip()::startsWith)) {
      breakOff(
          number, "expected a timer's row under the heading, and left out the rest of thread ");
    }

    return Verdict.ENDED;
  }

  @Override
  public void endOfFile(long line) {
    breakOff(line, "the file ends in the table of thread ");
  }

  private Verdict heading(String text, long number, boolean terminated) throws DumpException {
    TableHeading heading = new TableHeading(text);
    if (!terminated) {
      endOfFile(number);
      return Verdict.ENDED;
    } else if (!heading.has("Called")) {
      return Verdict.ENDED;
    } else if (!heading.has("Wall") && !heading.has("Wallclock")) {
      section.refusal =
          new TimingSection.Fault(
              number,
              "this GPTL table has no Wallclock column. Run again with GPTLwall switched on");
      return Verdict.ENDED;
    }

    // GPTL's ancestor, which heads its names, aligns them to the right and draws no tree.
    timers = new ThreadTimers(tree && !text.strip().startsWith("Name"));
    columns = heading;
    afterBlank = false;
    section.hold("", number);
    section.threads.put(thread, timers);
    return Verdict.TAKEN;
  }

  private void breakOff(long line, String what) {
    section.cutAt(line, what + thread);
    if (timers != null) {
      timers.breakOff();
    }
  }
}
