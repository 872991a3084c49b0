package io.proflake.format.maqao;

import io.proflake.format.DumpException;
import io.proflake.format.DumpFile;
import io.proflake.format.Limits;
import io.proflake.format.LogFormat;
import io.proflake.format.LogLine;
import io.proflake.format.Numbers;
import io.proflake.format.Reading;
import io.proflake.format.Run;
import io.proflake.format.Span;
import io.proflake.format.Words;
import io.proflake.model.Sink;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the table that {@code maqao lprof -df} prints, and refuses MAQAO's other text. */
final class LprofText implements LogFormat.Reader {
  static final List<String> SIGNS =
      List.of("Function Name", "NameModule", "Name\tModule", "Name \tModule", "Name | Module");
  private static final List<String> HEADINGS =
      List.of(
          "Function Name",
          "Module",
          "Source Info",
          "Time Average (%)",
          "Time Min(s) [TID]",
          "Time Max(s) [TID]",
          "Time Average(s)");
  private static final Pattern COPIED_PAGE =
      Pattern.compile("[| ]*+Name[| ]*+Module[| ]*+(Exclusive |Inclusive )?Coverage[^(]*+\\(%\\)");

  private final DumpFile file;
  private final Reading reading;
  private FunctionProfile profile = new FunctionProfile();
  private @Nullable Span span;
  private int columns;
  private int ruleLength;
  private long firstLine;
  private long lastLine;
  private long bytes;
  private boolean framed;
  private boolean refused;

  LprofText(DumpFile file, Reading reading) {
    this.file = file;
    this.reading = reading;
  }

  @Override
  public boolean line(LogLine line) throws DumpException {
    String text = Words.squeeze(line.text());
    if (span != null && row(line, text, span)) {
      return span != null;
    }

    end();
    List<String> cells = cells(text);
    if (cells.size() >= HEADINGS.size() && cells.subList(0, HEADINGS.size()).equals(HEADINGS)) {
      span = line.span();
      profile = new FunctionProfile();
      columns = cells.size();
      ruleLength = line.text().strip().length();
      firstLine = line.number();
      lastLine = firstLine;
      bytes = 0;
      framed = false;
    } else if (cells.contains("Module") && cells.contains("Function Name")) {
      refuseOnce(
          line,
          "cannot read MAQAO's table headed \"%s\"; only the function summary headed \"%s\". %s"
              .formatted(
                  String.join(" | ", cells), String.join(" | ", HEADINGS), MaqaoFormat.BRING));
    } else if (COPIED_PAGE.matcher(text).lookingAt()) {
      String lost =
          text.startsWith("NameModule")
              ? "the cell boundaries were lost in copying, so its numbers cannot be told apart"
              : "its hidden rows and columns and its loop nesting were lost in copying";
      refuseOnce(
          line,
          "this is text of MAQAO's Functions and Loops page, but "
              + lost
              + ". "
              + MaqaoFormat.BRING);
    }

    return span != null;
  }

  @Override
  public void end() throws DumpException {
    finish(false);
  }

  /** Takes a line of the open table; false if it is none. */
  private boolean row(LogLine line, String text, Span own) throws DumpException {
    bytes += text.length();
    Limits.NAME_BYTES.check(bytes, line.number());
    Limits.ENTRIES.check(line.number() - firstLine, line.number());
    if (text.isEmpty()) {
      return true;
    }

    if (Words.isRule(text, '#')) {
      framed = true;
      if (!profile.isEmpty()) {
        own.extend();
        finish(line.terminated() || text.length() >= ruleLength);
      }

      return true;
    }

    // A name may hold a bar, so the other cells are counted from the right.
    List<String> cells = cells(text);
    int extra = cells.size() - columns;
    lastLine = line.number();
    if (extra < 0 || !Numbers.isNumber(cells.get(extra + 6))) {
      return false;
    }

    int nameEnd = text.length();
    for (int bars = 1; bars < columns; bars++) {
      nameEnd = text.lastIndexOf('|', nameEnd - 1);
    }

    profile.function(
        text.substring(1, nameEnd).strip(),
        new FunctionProfile.Function(
            Numbers.parse(cells.get(extra + 6)),
            Numbers.parse(cells.get(extra + 3)),
            Sink.UNKNOWN,
            Numbers.parse(cells.get(extra + 5).split("\\[", 2)[0]),
            Sink.UNKNOWN));
    own.extend();
    return true;
  }

  private void finish(boolean closed) throws DumpException {
    if (span == null) {
      return;
    }

    if (profile.isEmpty()) {
      span.close();
      // A heading with no rule below it is only a mention.
      if (framed) {
        reading.refuse(
            file, lastLine, "expected a function's row in LProf's table. " + MaqaoFormat.BRING);
      }
    } else {
      Run run = reading.run();
      profile.write(run.rows());
      if (!closed) {
        run.partial(
            file,
            lastLine,
            "LProf's table stops before its closing line, so functions may be missing. "
                + MaqaoFormat.BRING);
      }

      run.own(span).keep();
    }

    span = null;
  }

  /** Refuses only once for a file, since a run prints such a table for each of its threads. */
  private void refuseOnce(LogLine line, String message) {
    if (!refused) {
      reading.refuse(file, line.number(), message);
    }

    refused = true;
  }

  /** The cells of a row that is framed with {@code #}; none for any other line. */
  private static List<String> cells(String text) {
    if (text.length() < 2 || !text.startsWith("#") || !text.endsWith("#")) {
      return List.of();
    }

    return Arrays.stream(text.substring(1, text.length() - 1).split("\\|", 1000))
        .map(String::strip)
        .toList();
  }
}
