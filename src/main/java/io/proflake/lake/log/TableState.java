package io.proflake.lake.log;

import io.proflake.format.DumpFile;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a table's log says, and how its folder compares.
 *
 * @param onDisk each Parquet file in the folder, by its {@link DataFile#path}
 */
public record TableState(
    LogListing log, LogReplay replay, Map<String, DumpFile> onDisk, List<Damage> damage) {
  /** Whether the file is there, with the size that the log gives it. */
  public boolean has(DataFile file) {
    DumpFile found = onDisk.get(file.path());
    return found != null && found.size() == file.size();
  }

  /** Whether the folder has a file that the table has not used since this time, or never used. */
  public boolean hasFileUnusedSince(Instant time) {
    Set<String> live = replay.files().stream().map(DataFile::path).collect(Collectors.toSet());
    return onDisk.entrySet().stream()
        .filter(file -> !live.contains(file.getKey()))
        .mapToLong(file -> replay.removedAt(file.getKey()).orElse(file.getValue().modified()))
        .anyMatch(unused -> unused <= time.toEpochMilli());
  }
}
