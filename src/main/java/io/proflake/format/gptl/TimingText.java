package io.proflake.format.gptl;

import io.proflake.format.Words;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts GPTL's text into sections, a line at a time. */
final class TimingText {
  /** Follows the sections. */
  interface Listener {
    /** The current line is a section's first; the one before it has ended. */
    void begin(TimingSection section) throws IOException;

    /** The current line holds figures of the section. */
    default void taken() {}

    default void end(TimingSection section) throws IOException {}
  }

  private static final String VERSION = "GPTL version info:";
  private static final String NO_TREE = "DETECTED TO HAVE IMPERFECT NESTING";

  /** Texts of which every timing file has one near its start. */
  static final List<String> OPENINGS =
      List.of("Stats for thread ", "GLOBAL STATISTICS (", "ranks in communicator=");

  /** Texts in every line that matters outside a table. */
  static final List<String> SIGNS =
      Stream.concat(
              OPENINGS.stream(),
              Stream.of(
                  "**** PROCESS",
                  "Procid =",
                  "Multiple parent info",
                  "memory usage",
                  VERSION,
                  NO_TREE))
          .toList();

  private static final Pattern RANKS =
      Pattern.compile(
          "\\*++ GLOBAL STATISTICS \\( ?(\\d{1,8}) MPI TASKS\\) \\*++"
              + "|Total ranks in communicator=(\\d{1,8})");
  private static final Pattern RANK =
      Pattern.compile("\\*++ PROCESS (\\d{1,8}) \\( ?\\d++\\) \\*++|Procid = (\\d{1,8})");
  private static final Pattern THREAD = Pattern.compile("Stats for thread (\\d{1,8}):");
  private static final Pattern PARENTS =
      Pattern.compile("Multiple parent info (?:\\(if any\\) )?for thread (\\d{1,8}):");

  private final int defaultRank;
  private final Listener listener;
  private @Nullable TimingSection section;
  private @Nullable Block block;
  private @Nullable String version;
  private boolean tree;
  private boolean warnedOfNesting;
  private boolean parentsListed;
  private boolean trailerSeen;
  private long lastLine;

  /** The default rank is that of a thread's table with no line above it that names one. */
  TimingText(int defaultRank, Listener listener) {
    this.defaultRank = Math.max(0, defaultRank);
    this.listener = listener;
  }

  /** The rank count that a line states, or 0. */
  static int ranks(String line) {
    return Math.max(0, number(RANKS, Words.squeeze(line)));
  }

  /** Takes a line, and says whether the next is needed even if it holds no sign. */
  boolean line(String raw, long number, boolean terminated) throws IOException {
    if (block != null) {
      Block.Verdict verdict = block.line(raw, number, terminated);
      if (verdict == Block.Verdict.TAKEN) {
        lastLine = number;
        listener.taken();
      }

      if (verdict != Block.Verdict.ENDED) {
        return true;
      }

      block = null;
    }

    heading(Words.squeeze(raw), number);
    return block != null;
  }

  void end() throws IOException {
    if (block != null) {
      block.endOfFile(lastLine);
    }

    endSection();
  }

  private void heading(String text, long line) throws IOException {
    int ranks = number(RANKS, text);
    int rank = number(RANK, text);
    int thread = number(THREAD, text);
    int parentsOf = number(PARENTS, text);
    if (ranks > 0) {
      block = new StatisticsTable(begin(TimingSection.ofStatistics(ranks), line));
    } else if (rank >= 0) {
      begin(TimingSection.ofRank(rank), line);
    } else if (thread >= 0) {
      TimingSection into = section;
      if (into == null || into.isStatistics() || into.threads.containsKey(thread)) {
        into = begin(TimingSection.ofRank(defaultRank), line);
      }

      if (into.threads.isEmpty()) {
        tree = !warnedOfNesting;
        warnedOfNesting = false;
      }

      block = new ThreadTable(into, thread, tree);
    } else if (parentsOf >= 0 && section != null && section.threads.containsKey(parentsOf)) {
      parentsListed = true;
      block = new ParentGroups(section, section.threads.get(parentsOf));
    } else if (text.startsWith(VERSION)) {
      version = Words.after(text, VERSION);
    } else if (text.startsWith("WARNING") && text.contains(NO_TREE)) {
      warnedOfNesting = true;
    } else if (text.contains("memory usage")) {
      trailerSeen = true;
    }
  }

  private TimingSection begin(TimingSection next, long line) throws IOException {
    endSection();
    next.version = version;
    section = next;
    lastLine = line;
    listener.begin(next);
    return next;
  }

  private void endSection() throws IOException {
    TimingSection done = section;
    if (done == null) {
      return;
    }

    for (ThreadTimers timers : done.threads.values()) {
      if (timers.hasUnknownParents()) {
        unknownParents(done, timers);
      }
    }

    section = null;
    parentsListed = false;
    trailerSeen = false;
    listener.end(done);
  }

  private void unknownParents(TimingSection done, ThreadTimers timers) {
    if (!trailerSeen && (!parentsListed || block != null)) {
      timers.forgetAllExcl();
      done.cutAt(lastLine, "the file ends before naming the parents of each timer marked *");
    } else {
      done.doubt =
          new TimingSection.Fault(
              lastLine,
              "the multiple parent info is missing or incomplete, so a timer's exclusive time may include a timer marked * that is drawn elsewhere. Run with GPTLdopr_multparent on");
    }
  }

  /** The number in whichever of the pattern's groups has one, or -1. */
  private static int number(Pattern pattern, String text) {
    Matcher matcher = pattern.matcher(text);
    if (!matcher.matches()) {
      return -1;
    }

    return Integer.parseInt(matcher.group(matcher.group(1) == null ? 2 : 1));
  }
}
