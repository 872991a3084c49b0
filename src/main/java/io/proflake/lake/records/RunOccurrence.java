package io.proflake.lake.records;

import io.proflake.format.DumpFile;
import io.proflake.format.Span;
import io.proflake.scan.run.ScannedRun;
import io.proflake.scan.storage.StoragePaths;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A run's bytes as they were seen in one place, and the job that they belong to. They may be the
 * job's own bytes, a copy, an earlier state or a lesser form. Occurrences are kept for ever, so
 * none of these can come back as a new job.
 *
 * @param place the folder in which the run's other forms would lie
 * @param marks what the format noted in order to recognise those forms
 * @param parts the sorted hashes of its files, eight bytes each
 * @param extent the digest of its bytes, if they are one stretch
 * @param redivided true if a later parser cut this run from bytes that the job already covers
 */
public record RunOccurrence(
    String job,
    String fingerprint,
    String format,
    String place,
    String source,
    int form,
    Map<String, String> marks,
    byte[] parts,
    @Nullable String extent,
    @Nullable Boolean redivided) {

  public static RunOccurrence of(String job, ScannedRun run) {
    long[] hashes = run.identity().parts();
    ByteBuffer parts = ByteBuffer.allocate(hashes.length * Long.BYTES);
    parts.asLongBuffer().put(hashes);
    Span.Extent extent = run.identity().extent();
    return new RunOccurrence(
        job,
        run.identity().fingerprint().hex(),
        run.facts().format(),
        run.place(),
        run.facts().source(),
        run.form(),
        run.marks(),
        parts.array(),
        extent == null ? null : extent.digest().hex(),
        null);
  }

  /**
   * Rebuilds a job's occurrence from its {@link StoredJob}, after the stored occurrence was lost.
   * The marks, file hashes and extent cannot be recovered.
   */
  public static RunOccurrence reconstructed(StoredJob job) {
    return new RunOccurrence(
        job.name(),
        job.fingerprint(),
        job.format(),
        StoragePaths.parent(job.source()),
        job.source(),
        0,
        Map.of(),
        new byte[0],
        null,
        null);
  }

  /** Whether it comes from {@link #reconstructed}. A real one has its format among its marks. */
  public boolean lacksDetail() {
    return marks.isEmpty();
  }

  public RunOccurrence asRedivided() {
    return new RunOccurrence(
        job, fingerprint, format, place, source, form, marks, parts, extent, true);
  }

  /** Its source without a compressor's ending. */
  public String dump() {
    return DumpFile.uncompressed(source);
  }

  public int files() {
    return parts.length / Long.BYTES;
  }

  /** Whether they have a file in common. */
  public boolean overlaps(RunOccurrence other) {
    return shared(other) > 0;
  }

  /** Whether it has files, and the other has all of them and more. */
  public boolean isPartOf(RunOccurrence other) {
    return files() < other.files() && format.equals(other.format) && liesWithin(other);
  }

  /** Whether it has files, and the other has all of them, in whatever format. */
  public boolean liesWithin(RunOccurrence other) {
    return files() > 0 && shared(other) == files();
  }

  private int shared(RunOccurrence other) {
    LongBuffer mine = ByteBuffer.wrap(parts).asLongBuffer();
    LongBuffer theirs = ByteBuffer.wrap(other.parts).asLongBuffer();
    int shared = 0;
    for (int i = 0, j = 0; i < files() && j < other.files(); ) {
      int order = Long.compare(mine.get(i), theirs.get(j));
      shared += order == 0 ? 1 : 0;
      i += order <= 0 ? 1 : 0;
      j += order >= 0 ? 1 : 0;
    }

    return shared;
  }
}
