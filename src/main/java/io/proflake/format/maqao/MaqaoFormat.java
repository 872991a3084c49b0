package io.proflake.format.maqao;

import io.proflake.format.Dump;
import io.proflake.format.DumpException;
import io.proflake.format.DumpFile;
import io.proflake.format.FileFormat;
import io.proflake.format.Folder;
import io.proflake.format.FolderFormat;
import io.proflake.format.Head;
import io.proflake.format.LogFormat;
import io.proflake.format.Reading;
import io.proflake.format.Trait;
import io.proflake.format.Traits;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** MAQAO: ONE View's Functions and Loops page, LProf's CSV files, and LProf's printed table. */
public final class MaqaoFormat implements FolderFormat, FileFormat, LogFormat {
  static final String BRING =
      "Bring " + ExperimentFolder.PAGE + " or " + ExperimentFolder.FUNCTIONS;
  private static final Pattern ONE_THREAD = Pattern.compile("lprof_functions_.+_\\d+_\\d+\\.csv");

  @Override
  public String name() {
    return "maqao";
  }

  @Override
  public String looksFor() {
    return "MAQAO's fcts_and_loops.html or lprof_functions.csv, or the table of maqao lprof -df";
  }

  @Override
  public int version() {
    return 2;
  }

  @Override
  public Traits traits() {
    return Traits.of(Trait.SAMPLED, Trait.MEANS_OVER_THREADS, Trait.OMITS_SMALL_TIMERS)
        .withShareCounter("coverage_pct");
  }

  @Override
  public List<Dump> discover(Folder folder) {
    return ExperimentFolder.discover(folder);
  }

  @Override
  public void read(Dump dump, Reading reading) throws IOException {
    new ExperimentFolder(dump, reading).read();
  }

  /** Finds a page or a CSV file that was saved under another name. */
  @Override
  public boolean recognises(Head head) {
    return FunctionsPage.recognises(head) || CsvRun.recognises(head);
  }

  @Override
  public void read(DumpFile file, Reading reading) throws IOException {
    Head head = reading.head(file);
    if (FunctionsPage.recognises(head)) {
      FunctionsPage.read(file, null, reading);
    } else if (CsvRun.isLoops(head) || ONE_THREAD.matcher(file.name()).matches()) {
      throw new DumpException(
          0, "this file of MAQAO's holds only loops or only one thread, not a whole run. " + BRING);
    } else {
      new CsvRun(reading).read(file, List.of(), List.of(), 0, 1);
    }
  }

  @Override
  public List<String> signs() {
    return LprofText.SIGNS;
  }

  @Override
  public Reader reader(DumpFile file, Reading reading) {
    return new LprofText(file, reading);
  }
}
