package io.proflake.format.caliper;

import io.proflake.format.Advice;
import io.proflake.format.DumpFile;
import io.proflake.format.LogLine;
import io.proflake.format.Numbers;
import io.proflake.format.Reading;
import io.proflake.format.Words;
import java.util.List;

/** Refuses the table that runtime-report prints, which states neither rank count nor run. */
final class PrintedReport implements Advice {
  static final List<String> SIGNS =
      List.of("Min time/rank", "Time (E) Time (I)", "Inclusive time Exclusive time");

  private final DumpFile file;
  private final Reading reading;
  private boolean belowHeading;
  private boolean refused;

  PrintedReport(DumpFile file, Reading reading) {
    this.file = file;
    this.reading = reading;
  }

  @Override
  public boolean line(LogLine line) {
    List<String> words = Words.split(line.text());
    if (belowHeading && words.size() > 2 && Numbers.isNumber(words.get(words.size() - 1))) {
      refused = true;
      reading.refuse(
          file,
          line.number() - 1,
          "Caliper's printed runtime-report is not read. " + CaliperFormat.EXPORT);
    }

    belowHeading = !refused && !words.isEmpty() && words.get(0).equals("Path");
    return belowHeading;
  }

  @Override
  public void end() {}
}
