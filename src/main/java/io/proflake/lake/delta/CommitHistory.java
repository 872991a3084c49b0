package io.proflake.lake.delta;

import io.proflake.lake.delta.DeltaStore.Version;
import java.util.Iterator;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds proflake's commits in a table's log. The metadata of each is a random id, and a note. */
record CommitHistory(LakeLocation location, String table) {
  private static final int ID_LENGTH = 36;
  private static final Pattern OWN_METADATA =
      Pattern.compile("(?s)[0-9a-f-]{" + ID_LENGTH + "} .*");

  /** Delta skips a write that comes too late without any error, so only the history can tell. */
  Optional<Long> landed(String id, @Nullable Version seen) {
    for (Iterator<DeltaCommit> history = location.history(table); history.hasNext(); ) {
      DeltaCommit commit = history.next();
      if (commit.metadata() != null && commit.metadata().startsWith(id)) {
        return Optional.of(commit.version());
      }

      if (seen != null && commit.version() <= seen.number()) {
        break;
      }
    }

    return Optional.empty();
  }

  /** The table at this version, or at its newest if that is lower. */
  Optional<Version> asOf(long version) {
    long newest = -1;
    DeltaCommit oldest = null;
    for (Iterator<DeltaCommit> history = location.history(table); history.hasNext(); ) {
      DeltaCommit commit = history.next();
      if (commit.version() <= version) {
        oldest = commit;
        newest = Math.max(newest, commit.version());
        String metadata = commit.metadata();
        if (commit.changesContent()
            && metadata != null
            && OWN_METADATA.matcher(metadata).matches()) {
          return Optional.of(
              new Version(
                  newest,
                  commit.version(),
                  metadata.substring(0, ID_LENGTH),
                  metadata.substring(ID_LENGTH + 1)));
        }

        if (commit.changesContent()) {
          break;
        }
      }
    }

    // No content change by proflake was found. Use the last change by another writer or, if all
    // changes have expired from the log, the oldest commit that is left.
    return oldest == null
        ? Optional.empty()
        : Optional.of(
            new Version(newest, oldest.version(), oldest.version() + "@" + oldest.time(), ""));
  }
}
