package io.proflake.scan.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.proflake.format.DumpFile;
import io.proflake.format.Hash128;
import io.proflake.format.Span;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Hashes a run's own bytes into its fingerprint. Lakes store fingerprints, so the method must never
 * change.
 */
final class IdentityBuilder implements Serializable {
  private static final long serialVersionUID = 1;

  /** Marks an extent that is measured in text which the parser handed over, not in a file. */
  private static final long IN_TEXT = -1;

  private final List<Long> parts = new ArrayList<>();
  private final Set<Hash128> continues = new HashSet<>();
  private Hash128 named = Hash128.ZERO;
  private int stretches;
  private Span.@Nullable Extent extent;
  private @Nullable DumpFile file;
  private transient Hash128.@Nullable Builder text;
  private long textLength;

  /** In a run of several files their names are hashed too, since a name gives the rank. */
  void addFile(DumpFile owned, Span.Extent content) {
    Hash128 part = Hash128.of(owned.name() + "/" + content.digest().hex());
    parts.add(part.low());
    add(owned, content, part);
  }

  void addSpan(DumpFile log, Span.Extent span) {
    add(log, span, span.digest());
  }

  void addText(String more, Map<Long, Set<Span.Extent>> probesByStart) {
    if (text == null) {
      text = new Hash128.Builder();
    }

    byte[] bytes = more.getBytes(UTF_8);
    text.add(bytes, 0, bytes.length);
    textLength += bytes.length;
    Set<Span.Extent> probes = probesByStart.get(IN_TEXT);
    if (probes != null && probes.contains(new Span.Extent(IN_TEXT, textLength, text.digest()))) {
      continues.add(text.digest());
    }
  }

  /** No more text will come. */
  void seal() {
    if (text != null) {
      add(null, new Span.Extent(IN_TEXT, textLength, text.digest()), text.digest());
      text = null;
    }
  }

  void merge(IdentityBuilder other) {
    parts.addAll(other.parts);
    named = named.plus(other.named);
    stretches += other.stretches;
    extent = extent == null ? other.extent : extent;
  }

  boolean isEmpty() {
    return stretches == 0 && text == null;
  }

  /** Null unless the run's bytes are one contiguous range of one file. */
  @Nullable DumpFile file() {
    return stretches == 1 ? file : null;
  }

  Span.@Nullable Extent extent() {
    return stretches == 1 ? extent : null;
  }

  void continues(Hash128 earlier) {
    continues.add(earlier);
  }

  Hash128 digest() {
    Span.Extent only = extent();
    return only == null ? named : only.digest();
  }

  /** Twins is the number of identical runs before this one in its file. */
  RunIdentity identity(String format, int twins) {
    return new RunIdentity(
        Hash128.of(format + "/" + digest().hex() + "/" + twins),
        parts.stream().mapToLong(Long::longValue).sorted().toArray(),
        extent(),
        Set.copyOf(continues));
  }

  private void add(@Nullable DumpFile in, Span.Extent stretch, Hash128 part) {
    named = named.plus(part);
    stretches++;
    extent = stretch;
    file = in;
  }
}
