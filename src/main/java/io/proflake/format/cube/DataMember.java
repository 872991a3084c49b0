package io.proflake.format.cube;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.IOUtils;

/** Streams the rows of an {@code <id>.data} member, plain or each compressed. */
final class DataMember {
  /** Takes a row, which is valid only during the call. */
  interface Rows {
    void add(int row, ByteBuffer values);
  }

  private record Packed(int row, long offset, long size) {}

  private static final String PLAIN = "CUBEX.DATA";
  private static final String COMPRESSED = "ZCUBEX.DATA";
  private static final int TRIPLE_BYTES = 3 * Long.BYTES;

  private final InputStream in;
  private final ByteOrder order;
  private final int rows;
  private final ByteBuffer row;

  DataMember(InputStream in, ByteOrder order, int rows, int rowBytes) {
    this.in = in;
    this.order = order;
    this.rows = rows;
    this.row = ByteBuffer.allocate(rowBytes).order(order);
  }

  void read(Rows out) throws IOException {
    String magic = new String(in.readNBytes(PLAIN.length()), ISO_8859_1);
    if (magic.equals(PLAIN)) {
      for (int number = 0; number < rows; number++) {
        out.add(number, fill(row, in));
      }

      if (in.read() >= 0) {
        throw Cubex.damaged("there are more values than call nodes and locations to put them in");
      }
    } else if ((magic + (char) in.read()).equals(COMPRESSED)) {
      inflate(out);
    } else {
      throw Cubex.damaged("expected values that start with " + PLAIN + " or " + COMPRESSED);
    }
  }

  private void inflate(Rows out) throws IOException {
    long claimed = fill(ByteBuffer.allocate(Long.BYTES).order(order), in).getLong();
    if (claimed != rows) {
      throw Cubex.damaged("expected " + rows + " compressed rows, found " + claimed);
    }

    List<Packed> packed = new ArrayList<>();
    ByteBuffer triple = ByteBuffer.allocate(TRIPLE_BYTES).order(order);
    for (int number = 0; number < rows; number++) {
      fill(triple, in);
      Packed place = new Packed(number, triple.getLong(Long.BYTES), triple.getLong(2 * Long.BYTES));
      // A row that was never written is all zero.
      if (place.size() != 0) {
        packed.add(place);
      }
    }

    // The streams lie in the order in which they were written.
    packed.sort(Comparator.comparingLong(Packed::offset));
    long at = 0;
    for (Packed place : packed) {
      if (place.offset() < at || place.size() < 0 || place.size() > 2L * row.capacity() + 64) {
        throw Cubex.damaged("compressed row " + place.row() + " has an impossible offset or size");
      }

      IOUtils.skipFully(in, place.offset() - at);
      byte[] stream = in.readNBytes((int) place.size());
      at = place.offset() + place.size();
      try (InputStream values = new InflaterInputStream(new ByteArrayInputStream(stream))) {
        fill(row, values);
        // Reading to the end also makes zlib verify its checksum.
        if (values.read() >= 0) {
          throw Cubex.damaged("compressed row " + place.row() + " has more values than locations");
        }
      }

      out.add(place.row(), row);
    }
  }

  private static ByteBuffer fill(ByteBuffer buffer, InputStream from) throws IOException {
    if (from.readNBytes(buffer.array(), buffer.arrayOffset(), buffer.capacity())
        < buffer.capacity()) {
      throw Cubex.damaged("there are fewer values than the index and the locations call for");
    }

    return buffer.clear();
  }
}
