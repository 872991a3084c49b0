package io.proflake.scan.walk;

import io.proflake.scan.options.Globs;
import io.proflake.scan.options.ScanOptions;
import io.proflake.scan.storage.Archive;
import io.proflake.scan.storage.Storage;
import io.proflake.scan.storage.StoragePaths;
import io.proflake.scan.walk.PendingFolder.Tree;
import java.util.List;
import java.util.Optional;

/**
 * What a walk takes in: the user's globs, and the rules that keep links from repeating anything.
 */
final class WalkScope {
  private final Storage storage;
  private final Globs include;
  private final Globs exclude;
  private final boolean includesPaths;
  private final boolean excludesPaths;

  WalkScope(Storage storage, ScanOptions options) {
    this.storage = storage;
    this.include = Globs.of(options.include());
    this.exclude = Globs.of(options.exclude());
    this.includesPaths = options.include().stream().anyMatch(WalkScope::spansFolders);
    this.excludesPaths = options.exclude().stream().anyMatch(WalkScope::spansFolders);
  }

  boolean admitsFile(ScanRoot root, String file) {
    if (!hasGlobs()) {
      return true;
    }

    String relative = relative(root, file);
    return !exclude.match(relative)
        && (include.isEmpty() || include.match(relative) || Archive.named(file));
  }

  boolean admitsFolder(ScanRoot root, String folder) {
    return exclude.isEmpty() || !exclude.match(relative(root, folder));
  }

  /** Whether the walk reads this real file under its path in one of these trees. */
  boolean readsFile(ScanRoot root, List<Tree> trees, String real) {
    return trees.stream().anyMatch(tree -> holds(tree, real) && admitsFile(root, tree.reach(real)));
  }

  /** Whether a link to a folder leads to anything that the walk does not read anyway. */
  boolean follows(ScanRoot root, List<Tree> trees, String link, String target) {
    for (Tree tree : trees) {
      // Never follow a link to a folder that contains a tree being walked. This prevents all loops.
      if (StoragePaths.within(tree.real(), target)) {
        return false;
      }

      if (holds(tree, target) && readsAllThatALinkWould(root, tree.reach(target), link)) {
        return false;
      }
    }

    return true;
  }

  /**
   * A key for a folder that was reached through a link. Two folders with equal keys would give the
   * walk the same files. Empty if no link was followed, or if the globs depend on the path.
   */
  Optional<String> sameContentKey(PendingFolder folder) {
    List<Tree> trees = folder.trees();
    if (trees.size() < 2 || includesPaths || excludesPaths) {
      return Optional.empty();
    }

    boolean included = include.match(relative(folder.root(), folder.folder()));
    return Optional.of(included + trees.get(trees.size() - 1).resolve(folder.folder()));
  }

  private boolean readsAllThatALinkWould(ScanRoot root, String folder, String link) {
    return admitsFolder(root, folder)
        && (include.isEmpty()
            || include.match(relative(root, folder))
            || (!includesPaths && !include.match(relative(root, link))));
  }

  /** A name that is not UTF-8 has lost bytes in its text, and can be opened only through a link. */
  private static boolean holds(Tree tree, String real) {
    return StoragePaths.within(real, tree.real()) && real.indexOf('\uFFFD') < 0;
  }

  private boolean hasGlobs() {
    return !include.isEmpty() || !exclude.isEmpty();
  }

  private static boolean spansFolders(String glob) {
    return glob.strip()
        .replaceFirst("/+$", "")
        .replaceFirst("^\\*\\*/", "")
        .matches("(?s).*(/|\\*\\*).*");
  }

  private String relative(ScanRoot root, String path) {
    String unpacked = storage.unpacked(path);
    return StoragePaths.below(
        StoragePaths.within(unpacked, root.base()) ? root.base() : root.folder(), unpacked);
  }
}
