package io.proflake.format.gptl;

import io.proflake.format.DumpFile;
import io.proflake.format.LogFormat;
import io.proflake.format.LogLine;
import io.proflake.format.Reading;
import io.proflake.format.Span;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads GPTL's text under any name. A rank or statistics that come again begin another run. */
final class LogReader implements LogFormat.Reader, TimingText.Listener {
  private final DumpFile file;
  private final Reading reading;
  private final TimingText text;
  private @Nullable LogLine line;
  private @Nullable Span span;
  private @Nullable RunWriter writer;

  LogReader(DumpFile file, Reading reading) {
    this.file = file;
    this.reading = reading;
    // The number at the end of a log's name is a batch job's id, not a rank.
    boolean log = file.name().matches("(?i).*(?:log|out|err|_stats|slurm).*");
    this.text = new TimingText(log ? 0 : FileNames.rank(file), this);
  }

  @Override
  public boolean line(LogLine next) throws IOException {
    line = next;
    return text.line(next.text(), next.number(), next.terminated());
  }

  @Override
  public void begin(TimingSection section) {
    if (writer == null || writer.has(section)) {
      finish();
      span = Objects.requireNonNull(line).span();
    }
  }

  @Override
  public void taken() {
    Objects.requireNonNull(span).extend();
  }

  @Override
  public void end(TimingSection section) throws IOException {
    if (section.refusal != null) {
      reading.refuse(file, section.refusal.line(), section.refusal.message());
    } else if (!section.isEmpty() || (writer != null && section.cut != null)) {
      if (writer == null) {
        writer = new RunWriter(reading.run());
      }

      writer.write(section, file);
    }
  }

  @Override
  public void end() throws IOException {
    text.end();
    finish();
  }

  private void finish() {
    if (span != null && writer != null) {
      RunWriter.finish(writer.run());
      writer.run().own(span).keep();
    } else if (span != null) {
      span.close();
    }

    span = null;
    writer = null;
  }
}
