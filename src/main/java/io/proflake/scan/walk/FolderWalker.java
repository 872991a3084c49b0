package io.proflake.scan.walk;

import io.proflake.format.Dump;
import io.proflake.format.DumpFile;
import io.proflake.format.FolderFormat;
import io.proflake.format.Limits;
import io.proflake.format.Problem;
import io.proflake.scan.label.Labels;
import io.proflake.scan.options.FormatRegistry;
import io.proflake.scan.options.ScanOptions;
import io.proflake.scan.storage.Archive;
import io.proflake.scan.storage.Storage;
import io.proflake.scan.storage.StorageException;
import io.proflake.scan.storage.StoragePaths;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Turns folders into scan tasks. Each step lists one folder, and can run on any machine. */
public final class FolderWalker {
  /** A folder that holds a file whose name starts so is a lake, and is passed over. */
  public static final String LAKE_MARK = "proflake-lake-v";

  /** So is a report, which has this file. It is often beside the lake, among the dumps. */
  static final String REPORT_MARK = ".proflake-report";

  private static final int FILES_PER_PIECE = 256;

  private final Storage storage;
  private final FormatRegistry formats;
  private final List<FolderFormat> folderFormats;
  private final WalkScope scope;
  private final Predicate<PendingFolder> firstVisit;

  /**
   * What listing one folder gave.
   *
   * @param tasks those of the folder, and of the subfolders that a format looked into
   * @param next the subfolders left to list
   * @param passedOver entries that are no files, such as pipes and dangling links
   */
  public record Step(
      PendingFolder pending,
      List<ScanTask> tasks,
      List<PendingFolder> next,
      List<Problem> problems,
      int passedOver)
      implements Serializable {}

  public FolderWalker(Storage storage, ScanOptions options) {
    this(storage, options, options.formats());
  }

  public FolderWalker(Storage storage, ScanOptions options, FormatRegistry formats) {
    this.storage = storage;
    this.formats = formats;
    this.folderFormats = formats.shaped(FolderFormat.class);
    this.scope = new WalkScope(storage, options);
    this.firstVisit = firstVisits();
  }

  /** The folder at which the walk of a root starts, with the labels of the folders above it. */
  public PendingFolder start(ScanRoot root, List<Problem> problems) {
    Deque<String> above = new ArrayDeque<>();
    for (String at = root.folder();
        !StoragePaths.parent(at).equals(at);
        at = StoragePaths.parent(at)) {
      above.push(StoragePaths.child(StoragePaths.parent(at), Labels.FILE));
    }

    Map<String, String> stated = Map.of();
    for (String file : above) {
      try {
        stated =
            storage.kind(file) == Storage.Kind.FILE
                ? Labels.read(storage, file, stated, problems)
                : stated;
      } catch (IOException | RuntimeException e) {
        // A user may have no right to look above the folder that they gave, and a cloud's file
        // system may say so with any exception.
      }
    }

    return new PendingFolder(root, root.folder(), stated, List.of(), 0);
  }

  /** A new filter for one walk, which lets through only the first of many links to a folder. */
  public Predicate<PendingFolder> firstVisits() {
    Set<String> visited = new HashSet<>();
    return folder -> scope.sameContentKey(folder).map(visited::add).orElse(true);
  }

  /** Takes every step from here down, depth first. All calls on this walker are one walk. */
  public void walk(PendingFolder first, Consumer<Step> visitor) {
    Deque<PendingFolder> queue = new ArrayDeque<>(List.of(first));
    while (!queue.isEmpty()) {
      Step step = step(queue.pop());
      visitor.accept(step);
      List<PendingFolder> next = step.next().stream().filter(firstVisit).toList();
      for (int i = next.size() - 1; i >= 0; i--) {
        queue.push(next.get(i));
      }
    }
  }

  public Step step(PendingFolder pending) {
    Step step = new Step(pending, new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), 0);
    try {
      ListedFolder folder = ListedFolder.list(storage, scope, pending);
      int others = visit(pending, folder, step);
      return new Step(pending, step.tasks(), step.next(), step.problems(), others);
    } catch (IOException e) {
      return failed(pending, StorageException.of(pending.folder(), e));
    } catch (StorageException e) {
      return failed(pending, e);
    }
  }

  /** Cuts a large dump into pieces that tasks read apart. */
  public List<ScanTask> split(ScanTask task) {
    if (task.format() == null || task.dump().files().size() <= FILES_PER_PIECE) {
      return List.of(task);
    }

    List<Dump> pieces =
        ((FolderFormat) formats.named(task.format())).split(task.dump(), FILES_PER_PIECE);
    return pieces.size() == 1
        ? List.of(task)
        : pieces.stream()
            .map(
                piece ->
                    new ScanTask(task.parent(), task.format(), piece, true, task.alone(), false))
            .toList();
  }

  private static Step failed(PendingFolder pending, StorageException failure) {
    return new Step(pending, List.of(), List.of(), List.of(failure.problem()), 0);
  }

  private int visit(PendingFolder pending, ListedFolder folder, Step step) {
    if (pending.depth() > Limits.FOLDER_DEPTH.most()) {
      step.problems()
          .add(
              new Problem(
                  pending.folder(),
                  0,
                  true,
                  String.valueOf(Limits.FOLDER_DEPTH.exceeded(0).getMessage())));
      return 0;
    }

    if (folder.isOwnOutput()) {
      return 0;
    }

    Map<String, String> stated =
        folder.hasLabels()
            ? Labels.read(
                storage,
                StoragePaths.child(pending.folder(), Labels.FILE),
                pending.stated(),
                step.problems())
            : pending.stated();
    step.tasks()
        .addAll(
            tasks(
                new PendingFolder(
                    pending.root(), pending.folder(), stated, folder.trees(), pending.depth()),
                folder));
    if (!pending.root().only().isEmpty()) {
      return 0;
    }

    int others = folder.others();
    for (String name : folder.folderNames()) {
      PendingFolder next =
          new PendingFolder(
              pending.root(),
              StoragePaths.child(pending.folder(), name),
              stated,
              folder.treesOf(name),
              pending.depth() + 1);
      if (folder.mustWalkNow(name)) {
        others += visit(next, folder.folder(name), step);
      } else {
        step.next().add(next);
      }
    }

    return others;
  }

  private List<ScanTask> tasks(PendingFolder pending, ListedFolder folder) {
    Set<String> only = pending.root().only();
    List<ScanTask> tasks = new ArrayList<>();
    for (FolderFormat format : folderFormats) {
      for (Dump dump : format.discover(folder)) {
        folder.claim(dump.files());
        if (only.isEmpty()
            || dump.files().stream().anyMatch(file -> pending.root().names(file.path()))) {
          tasks.add(new ScanTask(pending, format.name(), dump, false, false, false));
        }
      }
    }

    List<DumpFile> files =
        folder.files().stream()
            .filter(file -> only.isEmpty() ? !folder.repeats(file) : only.contains(file.path()))
            .toList();
    if (files.isEmpty() && tasks.size() == 1) {
      return List.of(
          new ScanTask(pending, tasks.get(0).format(), tasks.get(0).dump(), false, true, false));
    }

    Map<String, Integer> stems = new HashMap<>();
    folder.folderNames().forEach(name -> stems.put(StoragePaths.child(pending.folder(), name), 1));
    files.forEach(file -> stems.merge(Archive.stem(file.path()), 1, Integer::sum));
    for (DumpFile file : files) {
      boolean rivalled = only.isEmpty() && stems.getOrDefault(Archive.stem(file.path()), 0) > 1;
      tasks.add(
          new ScanTask(
              pending, null, new Dump(file.path(), List.of(file)), false, false, rivalled));
    }

    return tasks;
  }
}
