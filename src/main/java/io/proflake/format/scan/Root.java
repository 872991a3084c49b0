package io.proflake.format.scan;

import io.proflake.format.FolderFormat;
import io.proflake.model.UserException;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * A path that the user gave.
 *
 * @param folder the folder to list
 * @param only if not empty, the user gave these files of the folder
 * @param base the path that {@code name} stands for in jobs' names
 */
public record Root(String folder, Set<String> only, String base, String name)
    implements Serializable {
  /**
   * Checks the paths. One that lies in another is dropped, and files of one folder are one root.
   */
  public static List<Root> resolve(Storage storage, List<String> paths) {
    List<FolderFormat> formats = Formats.load().shaped(FolderFormat.class);
    Set<String> folders = new TreeSet<>();
    Set<String> files = new TreeSet<>();
    for (String given : paths) {
      try {
        String path = storage.absolute(given);
        switch (given.isEmpty() ? Storage.Kind.MISSING : storage.kind(path)) {
          case FOLDER -> (isPartOfParent(path, formats) ? files : folders).add(path);
          case FILE -> files.add(path);
          case MISSING ->
              throw new UserException("Cannot read " + given + ": no such file or folder.");
          case OTHER ->
              throw new UserException(
                  "Cannot read " + given + ": it is a pipe or a device. Save it to a file first.");
        }
      } catch (IOException e) {
        throw new UserException("Cannot read " + given + ": " + e, e);
      }
    }

    List<Root> roots = new ArrayList<>();
    for (String folder : folders) {
      if (!covered(folder, folders)) {
        roots.add(new Root(folder, Set.of(), folder, Paths.name(folder)));
      }
    }

    Map<String, Set<String>> byFolder = new LinkedHashMap<>();
    for (String file : files) {
      if (covered(file, folders)) {
        continue;
      }

      if (Archive.named(file)) {
        roots.add(
            new Root(
                Paths.parent(file),
                Set.of(file),
                Archive.stem(file),
                Paths.name(Archive.stem(file))));
      } else {
        byFolder.computeIfAbsent(Paths.parent(file), folder -> new TreeSet<>()).add(file);
      }
    }

    byFolder.forEach(
        (folder, only) -> roots.add(new Root(folder, only, folder, Paths.name(folder))));
    return roots;
  }

  /** Lengthens names until they differ: without a lake, nothing else keeps their jobs apart. */
  public static List<Root> namedApart(List<Root> roots) {
    List<Root> named = new ArrayList<>(roots);
    for (int depth = 1;
        depth <= roots.stream().mapToInt(root -> root.given().split("/").length).max().orElse(0);
        depth++) {
      Map<String, Integer> uses = new HashMap<>();
      named.forEach(root -> uses.merge(root.name, 1, Integer::sum));
      int names = depth;
      named.replaceAll(root -> uses.getOrDefault(root.name, 0) > 1 ? root.named(names) : root);
    }

    return named;
  }

  /** The job name of something below. */
  String nameOf(String path) {
    String below = Paths.below(base, path);
    return below.isEmpty() || name.isEmpty() ? name + below : name + "/" + below;
  }

  private String given() {
    return base.equals(folder) ? folder : only.iterator().next();
  }

  private Root named(int names) {
    List<String> all = List.of(given().split("/"));
    return new Root(
        folder,
        only,
        base,
        String.join("/", all.subList(Math.max(0, all.size() - names), all.size())));
  }

  /** Whether the user gave this file, or the part of a dump that holds it. */
  boolean names(String file) {
    return only.contains(file) || only.contains(Paths.parent(file));
  }

  private static boolean isPartOfParent(String folder, List<FolderFormat> formats) {
    return formats.stream().anyMatch(format -> format.isPartOfParent(Paths.name(folder)));
  }

  private static boolean covered(String path, Set<String> folders) {
    for (String at = path; !Paths.parent(at).equals(at); at = Paths.parent(at)) {
      if (folders.contains(Paths.parent(at))) {
        return true;
      }
    }

    return false;
  }
}
