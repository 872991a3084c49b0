package io.proflake.format;

import java.util.List;
import java.util.Optional;

/** A folder's listing, on disk or in an archive. */
public interface Folder {
  /** Absolute, as in {@link DumpFile#path}. */
  String path();

  /** The files that no dump has claimed yet, by path. */
  List<DumpFile> files();

  /** The names of its subfolders, sorted. */
  List<String> folderNames();

  /** Lists a subfolder; one that is missing is empty. */
  Folder folder(String name);

  default String name() {
    return path().substring(path().lastIndexOf('/') + 1);
  }

  /** The file of this {@link DumpFile#name name}, compressed or not. */
  default Optional<DumpFile> file(String name) {
    return files().stream().filter(file -> file.name().equals(name)).findFirst();
  }
}
