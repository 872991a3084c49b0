package io.proflake.format.maqao;

import io.proflake.format.Dump;
import io.proflake.format.DumpException;
import io.proflake.format.DumpFile;
import io.proflake.format.Folder;
import io.proflake.format.Numbers;
import io.proflake.format.Reading;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * An experiment's folder, or what was copied of it. Its page and its CSV files are one dump, so no
 * run is read twice and a run keeps its place when one form comes or goes.
 *
 * <pre>
 * RESULTS/APP_one_html/  fcts_and_loops.html, index.html
 * shared/lprof_npsu_run_N/  lprof_functions.csv, ...  (2.12: shared/lprof/)
 * shared/run_N/  the settings of run N  (2.12: the experiment's folder itself)
 * </pre>
 */
final class ExperimentFolder {
  static final String PAGE = "fcts_and_loops.html";
  static final String FUNCTIONS = "lprof_functions.csv";
  private static final String INDEX = "index.html";
  private static final Pattern RUN = Pattern.compile("(?:lprof\\w*_)?run_(\\d{1,6})");

  private final Dump dump;
  private final Reading reading;
  private final Map<String, List<DumpFile>> byFolder;

  ExperimentFolder(Dump dump, Reading reading) {
    this.dump = dump;
    this.reading = reading;
    this.byFolder = dump.files().stream().collect(Collectors.groupingBy(ExperimentFolder::folder));
  }

  static List<Dump> discover(Folder folder) {
    List<DumpFile> files = new ArrayList<>();
    if (folder.folderNames().contains("RESULTS")) {
      Folder results = folder.folder("RESULTS");
      results.folderNames().stream()
          .filter(name -> name.endsWith("_one_html"))
          .forEach(name -> files.addAll(page(results.folder(name))));
    }

    if (folder.folderNames().contains("shared")) {
      files.addAll(shared(folder.folder("shared")));
    }

    if (!files.isEmpty()) {
      folder.file("local_vars.txt").ifPresent(files::add);
      folder.file("config.lua").ifPresent(files::add);
      return List.of(new Dump(folder.path(), files));
    }

    // The remaining cases are parts of an experiment that were copied, or passed to proflake, on
    // their own.
    files.addAll(page(folder));
    files.addAll(shared(folder));
    if (folder.file(FUNCTIONS).isPresent()) {
      folder.files().stream()
          .filter(file -> isLprofCsv(file) || CsvRun.SETTINGS.contains(file.name()))
          .forEach(files::add);
    }

    return files.isEmpty() ? List.of() : List.of(new Dump(folder.path(), files));
  }

  void read() throws IOException {
    boolean read = false;
    for (DumpFile page : named(dump.files(), PAGE)) {
      List<DumpFile> index = named(beside(page), INDEX);
      try {
        FunctionsPage.read(page, index.isEmpty() ? null : index.get(0), reading);
        read = true;
      } catch (DumpException e) {
        refuse(page, e);
      }
    }

    if (read) {
      return;
    }

    List<DumpFile> runs = new ArrayList<>(named(dump.files(), FUNCTIONS));
    runs.sort(Comparator.comparingInt(ExperimentFolder::runNumber));
    for (DumpFile functions : runs) {
      String folder = folder(functions);
      String shared = folder.substring(0, Math.max(0, folder.lastIndexOf('/')));
      int number = runNumber(functions);
      List<DumpFile> settings =
          byFolder.getOrDefault(
              shared + "/run_" + number, byFolder.getOrDefault(dump.source(), List.of()));
      try {
        new CsvRun(reading).read(functions, beside(functions), settings, number, runs.size());
      } catch (DumpException e) {
        refuse(functions, e);
      }
    }
  }

  static List<DumpFile> named(List<DumpFile> files, String name) {
    return files.stream().filter(file -> file.name().equals(name)).toList();
  }

  private static List<DumpFile> page(Folder folder) {
    List<DumpFile> files = new ArrayList<>();
    folder.file(PAGE).ifPresent(files::add);
    if (!files.isEmpty()) {
      folder.file(INDEX).ifPresent(files::add);
    }

    return files;
  }

  /**
   * Claims every file in the runs' folders, so that no other format reads the user's environment
   * from them.
   */
  private static List<DumpFile> shared(Folder shared) {
    List<DumpFile> files = new ArrayList<>();
    for (String name : shared.folderNames()) {
      Matcher run = RUN.matcher(name);
      if (name.startsWith("lprof") && (run.matches() || name.equals("lprof"))) {
        Folder lprof = shared.folder(name);
        if (lprof.file(FUNCTIONS).isPresent()) {
          files.addAll(lprof.files());
          if (run.matches()) {
            files.addAll(shared.folder("run_" + run.group(1)).files());
          }
        }
      }
    }

    return files.stream().distinct().toList();
  }

  private static boolean isLprofCsv(DumpFile file) {
    return file.name().startsWith("lprof_") && file.name().endsWith(".csv");
  }

  private static int runNumber(DumpFile file) {
    Matcher run = RUN.matcher(file.folderName());
    return run.matches() ? Numbers.index(run.group(1)) : 0;
  }

  private static String folder(DumpFile file) {
    return file.path().substring(0, Math.max(0, file.path().lastIndexOf('/')));
  }

  private List<DumpFile> beside(DumpFile file) {
    return byFolder.getOrDefault(folder(file), List.of());
  }

  private void refuse(DumpFile file, DumpException e) {
    reading.refuse(
        Objects.requireNonNullElse(e.file(), file), e.line(), String.valueOf(e.getMessage()));
  }
}
