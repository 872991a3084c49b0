package io.proflake.format.gptl;

import io.proflake.format.Dump;
import io.proflake.format.DumpException;
import io.proflake.format.DumpFile;
import io.proflake.format.Head;
import io.proflake.format.Lines;
import io.proflake.format.Reading;
import io.proflake.format.Remedy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the files that were claimed by name, and hands on those that are not this run's. */
final class FolderReader {
  private static final List<String> FIRST_LINES =
      List.of("************ PROCESS", "Procid =", "GPTL version info:", "GPTL was built");

  private final Dump piece;
  private final Reading reading;
  private @Nullable RunWriter writer;

  FolderReader(Dump piece, Reading reading) {
    this.piece = piece;
    this.reading = reading;
  }

  void read() throws IOException {
    int ranks = statedRanks();
    Map<DumpFile, TimingSection.Fault> lost = new LinkedHashMap<>();
    for (DumpFile file : piece.files()) {
      try {
        if (FileNames.isDerived(file)) {
          refuseDerived(file);
        } else if (!FileNames.superseded(file, piece)) {
          read(file, ranks);
        }
      } catch (IOException e) {
        long line = e instanceof DumpException refusal ? refusal.line() : 0;
        lost.put(file, new TimingSection.Fault(line, String.valueOf(e.getMessage())));
      }
    }

    lost.forEach(
        (file, fault) -> {
          if (writer == null) {
            reading.refuse(file, fault.line(), fault.message());
          } else {
            writer.run().partial(file, fault.line(), fault.message());
          }
        });

    if (writer != null) {
      writer.run().keep();
    }
  }

  private void read(DumpFile file, int ranks) throws IOException {
    TimingSection section = onlySection(file);
    if (section == null && isOnlyPreamble(file)) {
      throw new DumpException(
          0,
          "this GPTL file ends before its first table. Was the job killed, or the copy cut short? "
              + Remedy.CUT_SHORT);
    } else if (section == null || (writer != null && writer.has(section))) {
      reading.disown(file);
      return;
    }

    if (ranks > 0 && section.rank >= ranks) {
      reading.refuse(
          file,
          0,
          "this file is of rank %d, but the statistics beside it are of %d ranks. If it is left from another run, move it to a folder of its own"
              .formatted(section.rank, ranks));
      return;
    }

    TimingSection.Fault fault =
        section.refusal != null || !section.isEmpty() ? section.refusal : section.cut;
    if (fault != null) {
      throw new DumpException(fault.line(), fault.message());
    } else if (section.isEmpty()) {
      reading.warn(file, 0, "this GPTL file has no timer that was started and stopped");
      return;
    }

    if (writer == null) {
      writer = new RunWriter(reading.run());
      if (FileNames.isSnapshot(file)) {
        writer
            .run()
            .partial(null, 0, "this is the last checkpoint of a run with no final timing files");
      }
    }

    writer.write(section, file);
    writer.run().own(file);
  }

  /** Null if the file is not GPTL's, or has several sections and so is better read as a log. */
  private @Nullable TimingSection onlySection(DumpFile file) throws IOException {
    if (TimingText.OPENINGS.stream().noneMatch(reading.head(file).text()::contains)) {
      return null;
    }

    List<TimingSection> sections = new ArrayList<>();
    TimingText text = new TimingText(FileNames.rank(file), sections::add);
    try (Lines lines = reading.lines(file)) {
      while (sections.size() < 2 && lines.next()) {
        text.line(lines.text(), lines.number(), lines.terminated());
      }
    }

    text.end();
    return sections.size() == 1 && sections.get(0).hasTable() ? sections.get(0) : null;
  }

  private boolean isOnlyPreamble(DumpFile file) throws IOException {
    Head head = reading.head(file);
    return head.text().length() < Head.BYTES
        && FIRST_LINES.stream().anyMatch(head::startsWith)
        && TimingText.OPENINGS.stream().noneMatch(head.text()::contains)
        && !head.text().contains("wallmax");
  }

  /** The rank count in the run's statistics, or 0. */
  private int statedRanks() {
    for (DumpFile file : piece.context().isEmpty() ? piece.files() : piece.context()) {
      if (FileNames.isStatistics(file) && !FileNames.superseded(file, piece)) {
        try {
          // Only whole lines: the count may be cut in half.
          String head = reading.head(file).text();
          return head.substring(0, head.lastIndexOf('\n') + 1)
              .lines()
              .mapToInt(TimingText::ranks)
              .max()
              .orElse(0);
        } catch (IOException e) {
          // Reported by the piece that holds the file.
          return 0;
        }
      }
    }

    return 0;
  }

  private void refuseDerived(DumpFile file) throws IOException {
    if (reading.head(file).text().contains("TIMING PROFILE")) {
      reading.refuse(
          file,
          0,
          "this TIMING PROFILE is a report derived from GPTL's files, and is not read. Bring the"
              + " timing_stats file of the same stamp, or model_timing_stats from the run's timing"
              + " folder");
    } else {
      reading.disown(file);
    }
  }
}
