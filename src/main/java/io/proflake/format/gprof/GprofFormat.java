package io.proflake.format.gprof;

import io.proflake.format.DumpFile;
import io.proflake.format.FileFormat;
import io.proflake.format.Head;
import io.proflake.format.LogFormat;
import io.proflake.format.Reading;
import io.proflake.format.Trait;
import io.proflake.format.Traits;
import java.util.List;

/** The text that GNU and BSD gprof print: a flat profile, a call graph or both. */
public final class GprofFormat implements LogFormat, FileFormat {
  @Override
  public String name() {
    return "gprof";
  }

  @Override
  public String looksFor() {
    return "the text of gprof's flat profile or call graph";
  }

  @Override
  public int version() {
    return 2;
  }

  @Override
  public Traits traits() {
    return Traits.of(Trait.SAMPLED);
  }

  @Override
  public List<String> signs() {
    // Headings also as they read once pasting has squeezed their blanks.
    return List.of(
        "/call  name",
        "/call name",
        "self  children",
        "self children",
        "self  descend",
        "self descend",
        LogReader.NO_TIME);
  }

  @Override
  public Reader reader(DumpFile file, Reading reading) {
    return new LogReader(file, reading);
  }

  /** Recognises the binary gmon.out, only to tell the user how to turn it into a report. */
  @Override
  public boolean recognises(Head head) {
    return head.text().startsWith("gmon\1\0\0\0") || head.text().startsWith("gmon\0\0\0\1");
  }

  @Override
  public void read(DumpFile file, Reading reading) {
    // Only a warning, since a gmon.out lies beside nearly every report that is read.
    reading.warn(
        file,
        0,
        "gprof's binary data cannot be read without the executable. Unless that is done already,"
            + " save its report: gprof PROGRAM gmon.out > gprof.txt");
  }
}
