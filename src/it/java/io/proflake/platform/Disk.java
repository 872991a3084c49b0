package io.proflake.platform;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Looks at folders that another process is changing. */
final class Disk {
  private Disk() {}

  /** The files at any depth. None if the folder is missing. */
  static List<Path> files(Path folder) {
    return below(folder.toFile()).map(File::toPath).sorted().toList();
  }

  /** How often a Delta table has been committed to. */
  static long commits(Path table) {
    return files(table.resolve("_delta_log")).stream()
        .filter(file -> file.getFileName().toString().matches("\\d+\\.json"))
        .count();
  }

  /** The moment when a data file that is not there now is begun, which is before its commit. */
  static BooleanSupplier newDataIn(Path table) {
    Set<Path> old = new HashSet<>(files(table));
    return () ->
        files(table).stream()
            .anyMatch(
                file -> !old.contains(file) && file.toString().matches(".*/kind=.*\\.parquet"));
  }

  // Not Files.walk, which throws when a file vanishes under it.
  private static Stream<File> below(File folder) {
    File[] entries = folder.listFiles();
    return entries == null
        ? Stream.empty()
        : Arrays.stream(entries)
            .flatMap(entry -> entry.isDirectory() ? below(entry) : Stream.of(entry));
  }
}
