package io.proflake.format.gptl;

import io.proflake.format.DumpException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The "Multiple parent info" of a thread: groups of parents, each ending in their shared child. */
final class ParentGroups implements Block {
  private static final Pattern ENTRY = Pattern.compile("\\d[\\d.e+]*+ +(.+)", Pattern.DOTALL);
  private static final List<String> EXPLANATIONS =
      List.of("Columns are", "Rows are", "Count next to");

  private final TimingSection section;
  private final ThreadTimers timers;
  private final List<String> group = new ArrayList<>();

  ParentGroups(TimingSection section, ThreadTimers timers) {
    this.section = section;
    this.timers = timers;
  }

  @Override
  public Verdict line(String text, long number, boolean terminated) throws DumpException {
    String plain = text.replace('\u00a0', ' ').strip();
    Matcher entry = ENTRY.matcher(plain);
    if (entry.matches()) {
      section.hold(plain, number);
      group.add(TableHeading.timer(entry.group(1)));
      return Verdict.TAKEN;
    }

    endGroup();
    return !terminated || plain.isEmpty() || EXPLANATIONS.stream().anyMatch(plain::startsWith)
        ? Verdict.PASSED
        : Verdict.ENDED;
  }

  @Override
  public void endOfFile(long line) {
    endGroup();
  }

  private void endGroup() {
    timers.shared(group);
    group.clear();
  }
}
