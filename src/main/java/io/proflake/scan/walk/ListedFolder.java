package io.proflake.scan.walk;

import io.proflake.format.DumpFile;
import io.proflake.format.Folder;
import io.proflake.scan.label.Labels;
import io.proflake.scan.storage.Storage;
import io.proflake.scan.storage.StoragePaths;
import io.proflake.scan.walk.PendingFolder.Tree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A folder as formats see it: without what the user left out, what another format has claimed, and
 * links to folders that the walk reads anyway.
 */
final class ListedFolder implements Folder {
  // macOS adds such a file beside each one that it archives or copies, with the same ending.
  private static final String MAC_ATTRIBUTES = "._";

  private final Context context;
  private final String path;
  private final List<Tree> trees;
  private final List<DumpFile> files = new ArrayList<>();
  private final Set<String> repeats = new HashSet<>();
  private final Map<String, List<Tree>> treesOfFolders = new TreeMap<>();
  private final Map<String, ListedFolder> lookedInto = new HashMap<>();
  private final int others;
  private boolean ownOutput;
  private boolean labels;

  /** What a folder shares with the subfolders that formats look into. */
  private record Context(Storage storage, WalkScope scope, ScanRoot root, Set<String> claimed) {}

  static ListedFolder list(Storage storage, WalkScope scope, PendingFolder pending)
      throws IOException {
    String path = pending.folder();
    return new ListedFolder(
        new Context(storage, scope, pending.root(), new HashSet<>()),
        path,
        pending.trees().isEmpty() ? List.of(new Tree(path, storage.real(path))) : pending.trees(),
        storage.list(path));
  }

  private ListedFolder(Context context, String path, List<Tree> trees, Storage.Listing listing) {
    this.context = context;
    this.path = path;
    this.trees = trees;
    this.others = listing.others();
    Map<String, String> targets = new HashMap<>();
    for (String link : listing.links()) {
      try {
        targets.put(link, context.storage().real(link));
      } catch (IOException e) {
        // The link has vanished, or its name is not UTF-8. The error is reported when it is opened,
        // and affects only that entry.
      }
    }

    listing.files().forEach(file -> addFile(file, targets.get(file.path())));
    files.sort(Comparator.comparing(DumpFile::path));
    listing.folders().forEach(folder -> addFolder(folder, targets.get(folder)));
  }

  private void addFile(DumpFile file, @Nullable String target) {
    int name = file.path().lastIndexOf('/') + 1;
    ownOutput |=
        file.path().startsWith(FolderWalker.LAKE_MARK, name)
            || file.path().startsWith(FolderWalker.REPORT_MARK, name);
    if (file.path().startsWith(Labels.FILE, name)
        && file.path().length() == name + Labels.FILE.length()) {
      labels = true;
    } else if (!file.path().startsWith(MAC_ATTRIBUTES, name)
        && context.scope().admitsFile(context.root(), file.path())
        && !isReadWithoutTheLastLink(file)) {
      files.add(file);
      if (target != null && context.scope().readsFile(context.root(), trees, target)) {
        repeats.add(file.path());
      }
    }
  }

  /**
   * Whether the walk also reaches this file without following the last link. A link back into the
   * walked tree is followed only to read the files that the globs exclude at their real path.
   */
  private boolean isReadWithoutTheLastLink(DumpFile file) {
    int last = trees.size() - 1;
    return last > 0
        && context
            .scope()
            .readsFile(
                context.root(), trees.subList(0, last), trees.get(last).resolve(file.path()));
  }

  private void addFolder(String folder, @Nullable String target) {
    if (!context.scope().admitsFolder(context.root(), folder)) {
      return;
    }

    if (target == null) {
      treesOfFolders.put(StoragePaths.name(folder), trees);
    } else if (context.scope().follows(context.root(), trees, folder, target)) {
      List<Tree> below = new ArrayList<>(trees);
      below.add(new Tree(folder, target));
      treesOfFolders.put(StoragePaths.name(folder), below);
    }
  }

  @Override
  public String path() {
    return path;
  }

  @Override
  public List<DumpFile> files() {
    if (!context.claimed().isEmpty()) {
      files.removeIf(file -> context.claimed().contains(file.path()));
    }

    return List.copyOf(files);
  }

  @Override
  public List<String> folderNames() {
    return List.copyOf(treesOfFolders.keySet());
  }

  /** A subfolder that cannot be listed looks empty. The walk reports it when it gets there. */
  @Override
  public ListedFolder folder(String name) {
    String child = StoragePaths.child(path, name);
    if (!lookedInto.containsKey(name) && treesOfFolders.containsKey(name)) {
      try {
        lookedInto.put(
            name, new ListedFolder(context, child, treesOf(name), context.storage().list(child)));
      } catch (IOException e) {
        // Treat the subfolder as empty here. The walk reports the error when it lists it.
      }
    }

    ListedFolder listed = lookedInto.get(name);
    return listed != null ? listed : new ListedFolder(context, child, trees, Storage.Listing.EMPTY);
  }

  void claim(List<DumpFile> dump) {
    dump.forEach(file -> context.claimed().add(file.path()));
  }

  /** Whether the file is a link to one that the walk reads under its own name. */
  boolean repeats(DumpFile file) {
    return repeats.contains(file.path());
  }

  /**
   * Whether a subfolder must be walked in the same step as this one, because only this step knows
   * which of its files a format has claimed. A linked folder with no claimed files is left to the
   * normal walk, which skips it if it has already read the link's target.
   */
  boolean mustWalkNow(String name) {
    String child = StoragePaths.child(path, name);
    return lookedInto.containsKey(name)
        && (treesOf(name).size() == trees.size()
            || context.claimed().stream().anyMatch(file -> StoragePaths.within(file, child)));
  }

  List<Tree> trees() {
    return trees;
  }

  List<Tree> treesOf(String name) {
    return treesOfFolders.getOrDefault(name, trees);
  }

  /** The number of entries that are neither files nor folders. */
  int others() {
    return others;
  }

  /** Whether it is a lake or a report. */
  boolean isOwnOutput() {
    return ownOutput;
  }

  boolean hasLabels() {
    return labels;
  }
}
