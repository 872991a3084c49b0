package io.proflake.format.scan;

import io.proflake.format.Digest;
import io.proflake.format.Dump;
import io.proflake.format.DumpException;
import io.proflake.format.DumpFile;
import io.proflake.format.FileFormat;
import io.proflake.format.FolderFormat;
import io.proflake.format.Format;
import io.proflake.format.Head;
import io.proflake.format.Limits;
import io.proflake.format.LogFormat;
import io.proflake.format.Problem;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads units, one after another, on one thread. Nothing that a dump holds can make it throw. */
public final class Examiner implements AutoCloseable {
  private final Storage storage;
  private final ScanOptions options;
  private final Formats formats;
  private final List<FileFormat> fileFormats;
  private final List<LogFormat> logFormats;
  private final Workspace workspace = new Workspace();
  private @Nullable Signs signs;
  private Request request = Request.of(Set.of());
  private Outcome outcome = new Outcome();

  public Examiner(Storage storage, ScanOptions options) {
    this.storage = storage;
    this.options = options;
    this.formats = options.formats();
    this.fileFormats = formats.shaped(FileFormat.class);
    this.logFormats = formats.shaped(LogFormat.class);
  }

  /** Reads a unit. Its rows are in {@link #rows} until the next call. */
  public Outcome read(Unit unit, Request wanted) {
    request = wanted;
    outcome = new Outcome();
    workspace.beginUnit();
    try {
      read(unit, site(unit), unit.piece() || request.ranks() != null, 0);
      workspace.rows().rewind();
    } catch (StorageException e) {
      outcome = new Outcome();
      outcome.failed = true;
      outcome.problems.add(e.problem());
      workspace.beginUnit();
      workspace.rows().rewind();
    }

    return outcome;
  }

  /** The outcome of a whole dump, from those of its pieces in order. */
  public Outcome join(Unit whole, List<Outcome> pieces) {
    outcome = new Outcome();
    Draft run = null;
    for (Outcome piece : pieces) {
      if (piece.failed) {
        return piece;
      }

      piece.jobs.stream().filter(job -> !piece.isShare(job)).forEach(outcome.jobs::add);
      outcome.problems.addAll(piece.problems);
      outcome.passedOver += piece.passedOver;
      if (run == null) {
        run = piece.share;
      } else if (piece.share != null) {
        run.merge(piece.share);
      }
    }

    if (run != null) {
      // A piece that was refused has lost its ranks' rows.
      if (pieces.stream()
          .anyMatch(
              piece -> piece.share == null && piece.problems.stream().anyMatch(Problem::refused))) {
        run.partial(null, 0, "some of its files were refused");
      }

      int others = outcome.jobs.size();
      add(finished(List.of(run)), site(whole));
      Collections.rotate(outcome.jobs, outcome.jobs.size() - others);
    }

    return outcome;
  }

  public Rows rows() {
    return workspace.rows();
  }

  public Formats formats() {
    return formats;
  }

  /** How many times a file has been opened. */
  public long filesOpened() {
    return workspace.filesOpened();
  }

  /** The sizes of those files. */
  public long bytesOpened() {
    return workspace.bytesOpened();
  }

  @Override
  public void close() {
    workspace.rows().close();
  }

  private Site site(Unit unit) {
    return new Site(storage, unit.home().root(), unit.home().folder(), unit.rivalled(), Map.of());
  }

  private void read(Unit unit, Site site, boolean share, int archives) {
    if (unit.format() == null) {
      readFile(unit.dump().files().get(0), site, archives);
      return;
    }

    FolderFormat format = (FolderFormat) formats.named(unit.format());
    DumpReading reading = reading(site, format, unit.dump());
    reading.attempt(() -> format.read(unit.dump(), reading));
    List<Draft> runs = reading.kept();
    outcome.problems.addAll(reading.problems());
    if (site.storage() instanceof Archive archive && archive.cutsShort(site.folder())) {
      runs.forEach(
          run ->
              run.partial(
                  null,
                  0,
                  "the archive breaks off in this run's folder, so some of its files may be missing"));
    }

    outcome.share = share && runs.size() == 1 ? runs.get(0) : outcome.share;
    add(share ? runs : finished(runs), site);
    for (DumpFile file : reading.disowned()) {
      readFile(file, site.in(Paths.parent(file.path())), archives);
    }
  }

  private List<Draft> finished(List<Draft> runs) {
    List<Draft> finished = new ArrayList<>();
    for (Draft run : runs) {
      try {
        ((FolderFormat) formats.named(run.format)).finish(run);
        finished.add(run);
      } catch (DumpException | RuntimeException e) {
        outcome.problems.add(DumpReading.refusal(run.source, run.format, e));
      }
    }

    return finished;
  }

  private void readFile(DumpFile file, Site site, int archives) {
    byte[] buffer = workspace.borrow();
    try (InputStream in =
        Archive.metered(site.storage(), workspace.open(site.storage(), file, request))) {
      int length = in.readNBytes(buffer, 0, Head.BYTES);
      Head head = Streams.head(file, Arrays.copyOf(buffer, length));
      if (Archive.named(file.path()) && Archive.holds(head)) {
        readArchive(file, head, site, archives + 1);
      } else if (OtherFiles.isSourceCode(head)) {
        outcome.passedOver++;
      } else if (OtherFiles.isPackedUnreadably(head) && head.binary()) {
        outcome.problems.add(new Problem(file.path(), 0, false, OtherFiles.REPACK));
      } else if (!readWhole(file, head, site)
          && (head.binary()
              || logFormats.isEmpty()
              || !readLog(
                  file, new LogWindow(in, buffer, length, signs(), request.identifies()), site))) {
        outcome.passedOver++;
      }
    } catch (IOException e) {
      outcome.problems.add(DumpReading.refusal(file.path(), "compressed", e));
    } catch (StorageException e) {
      throw e;
    } catch (RuntimeException | StackOverflowError e) {
      // From a format that was only looking at the file, or from a decompressor.
      outcome.problems.add(DumpReading.refusal(file.path(), "file", e));
    } finally {
      workspace.recycle(buffer);
    }
  }

  /** Returns whether a format took the file. */
  private boolean readWhole(DumpFile file, Head head, Site site) {
    for (FileFormat format : fileFormats) {
      if (format.recognises(head)) {
        DumpReading reading = reading(site, format, new Dump(file.path(), List.of(file)));
        reading.attempt(() -> format.read(file, reading));
        if (reading.disowned().isEmpty()) {
          add(reading.kept(), site);
          outcome.problems.addAll(reading.problems());
          return true;
        }
      }
    }

    return false;
  }

  /** Returns whether there was anything to tell. */
  private boolean readLog(DumpFile file, LogWindow window, Site site) throws IOException {
    int before = outcome.jobs.size() + outcome.problems.size();
    LogScan scan =
        new LogScan(
            file,
            window,
            logFormats,
            format -> reading(site, format, new Dump(file.path(), List.of(file))));
    try {
      scan.run();
    } catch (DumpException e) {
      outcome.problems.add(DumpReading.refusal(file.path(), "log", e));
    }

    List<Draft> runs = new ArrayList<>();
    scan.readings().forEach(reading -> runs.addAll(reading.kept()));
    outcome.problems.addAll(scan.problems(!runs.isEmpty()));

    if (window.cut()) {
      outcome.problems.add(DumpReading.refusal(file.path(), "compressed", new EOFException()));
    }

    runs.sort(Comparator.comparingLong(Draft::position));
    add(runs, site);
    return outcome.jobs.size() + outcome.problems.size() > before;
  }

  private void readArchive(DumpFile file, Head head, Site site, int archives) throws IOException {
    Limits.ARCHIVE_DEPTH.check(archives, 0);
    try (Archive archive =
            new Archive(
                site.storage(),
                file,
                entry ->
                    !entry.binary()
                        || fileFormats.stream().anyMatch(format -> format.recognises(entry)));
        InputStream raw = Streams.raw(site.storage(), file, request.identifies())) {
      archive.load(raw, head);
      if (archive.damage() != null) {
        outcome.problems.add(
            new Problem(
                file.path(),
                0,
                true,
                "cannot read this archive to its end: "
                    + archive.damage()
                    + ". The dumps before the damage are read; copy it again to have the rest"));
      }

      Root root = new Root(site.root().folder(), Set.of(), site.root().base(), site.root().name());
      new Walker(archive, options, formats)
          .walk(
              new Stop(root, archive.top(), site.stated(), List.of(), 0),
              step -> {
                outcome.problems.addAll(step.problems());
                for (Unit unit : step.units()) {
                  if (archive.exhausted()) {
                    return;
                  }

                  read(
                      unit,
                      new Site(
                          archive,
                          root,
                          unit.home().folder(),
                          site.rivalled() || unit.rivalled(),
                          unit.stated()),
                      false,
                      archives);
                }
              });
      outcome.passedOver += archive.passedOver();
    }

    Map<String, Forms> byPlace =
        outcome.jobs.stream()
            .collect(
                Collectors.groupingBy(
                    Found::place, Collectors.collectingAndThen(Collectors.toList(), Forms::new)));
    outcome.jobs.removeIf(
        job ->
            formats.hidden(job, Objects.requireNonNull(byPlace.get(job.place())).betterThan(job)));
  }

  private void add(List<Draft> runs, Site site) {
    Map<Digest, Integer> twins = new HashMap<>();
    for (int i = 0; i < runs.size(); i++) {
      Draft run = runs.get(i);
      outcome.jobs.add(run.found(site, i + 1, twins.merge(run.likeness(), 1, Integer::sum) - 1));
    }
  }

  private DumpReading reading(Site site, Format format, Dump dump) {
    return new DumpReading(workspace, site.storage(), request, format, dump);
  }

  private Signs signs() {
    if (signs == null) {
      signs = new Signs(logFormats);
    }

    return signs;
  }
}
