package io.proflake.format.caliper;

import io.proflake.format.DumpException;
import io.proflake.format.DumpFile;
import io.proflake.format.LogFormat;
import io.proflake.format.LogLine;
import io.proflake.format.Reading;
import io.proflake.format.Run;
import io.proflake.format.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the streams that {@code output=stdout} or {@code stderr} leaves among a job's output. */
final class LoggedStreams implements LogFormat.Reader {
  static final List<String> SIGNS = List.of("__rec=node", "__rec=ctx", "__rec=globals");

  private static final Pattern FIRST_RECORD = Pattern.compile("__rec=node,id=\\d+,attr=\\d+,");

  private record OpenStream(ProfileCollector profile, CaliStream records, Span span) {}

  private final DumpFile file;
  private final Reading reading;
  private final List<Double> wallTimes = new ArrayList<>();
  private @Nullable OpenStream open;
  private boolean skipping;
  private long lastLine;

  LoggedStreams(DumpFile file, Reading reading) {
    this.file = file;
    this.reading = reading;
  }

  /** The largest inclusive time of each stream that gave a job. */
  List<Double> wallTimes() {
    return wallTimes;
  }

  @Override
  public boolean line(LogLine line) {
    String text = line.text().strip();
    if (!text.startsWith(CaliStream.RECORD)) {
      return false;
    }

    try {
      take(text, line);
    } catch (DumpException e) {
      giveUp(e);
      skipping = true;
    }

    // The rest of a damaged stream is skipped. Its last record is the globals.
    skipping &= !text.startsWith("__rec=globals");
    // Asking for the next line keeps the scan on one rank's output.
    return true;
  }

  @Override
  public void end() {
    try {
      finish();
    } catch (DumpException e) {
      giveUp(e);
    }
  }

  private void take(String text, LogLine line) throws DumpException {
    if (open != null && line.terminated() && open.records().endsBefore(text, line.number())) {
      end();
    }

    if (open == null && !skipping && FIRST_RECORD.matcher(text).lookingAt()) {
      ProfileCollector profile = new ProfileCollector();
      open = new OpenStream(profile, new CaliStream(profile), line.span());
    }

    if (open != null) {
      open.records().line(text, line.number(), line.terminated());
      open.span().extend();
      lastLine = line.number();
    }
  }

  private void finish() throws DumpException {
    if (open != null) {
      open.records().end(lastLine);
      Run run = open.profile().write(file, reading);
      if (run != null) {
        run.own(open.span()).keep();
        wallTimes.add(open.profile().longest());
      }

      open.span().close();
      open = null;
    }
  }

  /** A few records with no measurement may be an excerpt in a document, and get only a warning. */
  private void giveUp(DumpException e) {
    String message = "in this Caliper stream: " + e.getMessage();
    if (open != null && open.profile().hasRecords()) {
      reading.refuse(file, e.line(), message);
    } else {
      reading.warn(file, e.line(), message);
    }

    if (open != null) {
      open.span().close();
      open = null;
    }
  }
}
