package io.proflake.lake;

import io.proflake.format.Span;
import io.proflake.format.scan.Found;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that were seen in some place and belong to a job: the run itself, a copy, an earlier state
 * or a lesser form. Sightings are kept for ever, so none of these can come back as a new job.
 *
 * @param parts the sorted hashes of its files, eight bytes each
 * @param extent the digest of its bytes, if they are one stretch
 */
record Sighting(
    String job,
    String fingerprint,
    String format,
    String place,
    String source,
    int form,
    Map<String, String> marks,
    byte[] parts,
    @Nullable String extent) {
  static Sighting of(String job, Found run) {
    long[] hashes = run.identity().parts();
    ByteBuffer parts = ByteBuffer.allocate(hashes.length * Long.BYTES);
    parts.asLongBuffer().put(hashes);
    Span.Extent extent = run.identity().extent();
    return new Sighting(
        job,
        run.identity().fingerprint().hex(),
        run.facts().format(),
        run.place(),
        run.facts().source(),
        run.form(),
        run.marks(),
        parts.array(),
        extent == null ? null : extent.digest().hex());
  }

  /** Whether it has files, and the other has all of them and more. */
  boolean isPartOf(Sighting other) {
    if (parts.length == 0 || parts.length >= other.parts.length || !format.equals(other.format)) {
      return false;
    }

    LongBuffer some = ByteBuffer.wrap(parts).asLongBuffer();
    LongBuffer all = ByteBuffer.wrap(other.parts).asLongBuffer();
    while (some.hasRemaining() && all.hasRemaining()) {
      if (all.get() == some.get(some.position())) {
        some.get();
      }
    }

    return !some.hasRemaining();
  }
}
