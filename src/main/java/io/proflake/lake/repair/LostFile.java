package io.proflake.lake.repair;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.proflake.lake.log.DataFile;
import java.io.Serializable;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the log's statistics say of a data file that cannot be read.
 *
 * @param first the lowest name of a job with rows in it; null if that is not known
 * @param last the highest; Delta may have cut either short
 */
record LostFile(String kind, long written, @Nullable String first, @Nullable String last)
    implements Serializable {
  /**
   * The allowed difference between the file server's clock, which dates a data file, and the
   * driver's, which dates a job's ingest.
   */
  private static final Duration CLOCK_SKEW = Duration.ofMinutes(5);

  /** Nothing if no row of the file belonged to a job. */
  static Optional<LostFile> of(DataFile file) {
    JsonNode stats = file.statistics();
    return stats.has("numRecords")
            && stats.path("nullCount").path("job").equals(stats.path("numRecords"))
        ? Optional.empty()
        : Optional.of(
            new LostFile(
                file.kind(),
                file.written(),
                stats.path("minValues").path("job").textValue(),
                stats.path("maxValues").path("job").textValue()));
  }

  boolean surelyHeld(String job) {
    return job.equals(first) || job.equals(last);
  }

  boolean mayHaveHeld(String job, long ingestedAt) {
    return surelyHeld(job)
        || (ingestedAt <= written + CLOCK_SKEW.toMillis()
            && (first == null || compare(first, job) <= 0)
            && (last == null || compare(job, last) <= 0));
  }

  /** Spark orders text by its UTF-8 bytes. */
  private static int compare(String a, String b) {
    return Arrays.compareUnsigned(a.getBytes(UTF_8), b.getBytes(UTF_8));
  }
}
