package io.proflake.format.tau;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.proflake.format.Lines;
import java.io.IOException;
import java.io.InputStream;

/**
 * Makes one XML document of TAU's {@code <profile_xml>} blocks, which have no root and have stray
 * bytes between them. Lines keep their numbers.
 */
final class XmlBlocks extends InputStream {
  static final String OPEN = "<profile_xml>";

  private static final String CLOSE = "</profile_xml>";

  private final Lines lines;
  private byte[] pending = "<blocks>".getBytes(ISO_8859_1);
  private int next;
  private boolean inside;
  private boolean ended;

  XmlBlocks(Lines lines) {
    this.lines = lines;
  }

  @Override
  public int read() throws IOException {
    return fill() ? pending[next++] & 0xff : -1;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (length == 0 || !fill()) {
      return length == 0 ? 0 : -1;
    }

    int count = Math.min(length, pending.length - next);
    System.arraycopy(pending, next, buffer, offset, count);
    next += count;
    return count;
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }

  private boolean fill() throws IOException {
    while (next == pending.length && !ended) {
      next = 0;
      ended = !lines.next();
      // A block that is left open stays so, for the parser to report.
      pending = (ended ? (inside ? "" : "</blocks>") : withinBlocks()).getBytes(ISO_8859_1);
      for (int at = 0; at < pending.length; at++) {
        if (pending[at] >= 0 && pending[at] < ' ' && pending[at] != '\n') {
          pending[at] = ' ';
        }
      }
    }

    return next < pending.length;
  }

  private String withinBlocks() {
    String line = new String(lines.bytes(), lines.start(), lines.end() - lines.start(), ISO_8859_1);
    StringBuilder kept = new StringBuilder(line.length() + 1);
    int from = inside ? 0 : opening(line, 0);
    while (from >= 0) {
      int close = closing(line, from);
      inside = close < 0;
      int to = inside ? line.length() : close + CLOSE.length();
      kept.append(line, from, to);
      from = inside ? -1 : opening(line, to);
    }

    return kept.append(lines.terminated() ? "\n" : "").toString();
  }

  // On the last line, the start of a tag shows that the file was cut.
  private int opening(String line, int from) {
    return line.indexOf(lines.terminated() ? OPEN : "<p", from);
  }

  /** The end tag that is not inside CDATA, which TAU never spreads over lines; or -1. */
  private static int closing(String line, int from) {
    int at = line.indexOf('<', from);
    while (at >= 0 && !line.startsWith(CLOSE, at)) {
      int skipped = line.startsWith("<![CDATA[", at) ? line.indexOf("]]>", at) : at;
      at = skipped < 0 ? -1 : line.indexOf('<', skipped + 1);
    }

    return at;
  }
}
