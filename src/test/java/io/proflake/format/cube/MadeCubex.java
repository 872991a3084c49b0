package io.proflake.format.cube;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Writes a made-up profile: dye(a(c(a)), b(e), b) on two ranks, the first with two threads. */
final class MadeCubex {
  static final String ANCHOR =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <cube version="4.7">
      <attr key="Creator" value="Score-P 8.0"/>
      <metrics>
      <metric id="4" type="EXCLUSIVE"><uniq_name>visits</uniq_name><dtype>UINT64</dtype></metric>
      <metric id="7" type="INCLUSIVE"><uniq_name>time</uniq_name><dtype>DOUBLE</dtype><uom>sec</uom></metric>
      <metric id="8" type="EXCLUSIVE"><uniq_name>bytes_sent</uniq_name><dtype>UINT64</dtype></metric>
      <metric id="9" type="EXCLUSIVE"><uniq_name>bytes_put</uniq_name><dtype>UINT64</dtype></metric>
      </metrics>
      <program>
      <region id="0"><name>dye</name></region>
      <region id="1"><name>a&lt;T&gt;</name></region>
      <region id="2"><name>b</name></region>
      <region id="3"><name>c</name></region>
      <region id="4"><name>e</name></region>
      <cnode id="0" calleeId="0">
      <cnode id="6" calleeId="1"><cnode id="5" calleeId="3"><cnode id="4" calleeId="1"/></cnode></cnode>
      <cnode id="3" calleeId="2"><cnode id="2" calleeId="4"/></cnode>
      <cnode id="1" calleeId="2"/>
      </cnode>
      </program>
      <system><systemtreenode Id="0"><name>machine vat</name>
      <systemtreenode Id="1"><name>node vat3</name>
      <locationgroup Id="0"><rank>0</rank><type>process</type>
      <location Id="1"><name>Master thread</name><rank>0</rank><type>thread</type></location>
      <location Id="2"><name>OMP thread 1</name><rank>1</rank><type>thread</type></location>
      </locationgroup></systemtreenode>
      <systemtreenode Id="2"><name>node vat4</name>
      <locationgroup Id="1"><rank>1</rank><type>process</type>
      <location Id="0"><name>Master thread</name><rank>0</rank><type>thread</type></location>
      </locationgroup></systemtreenode>
      </systemtreenode></system>
      </cube>
      """;

  // Columns are locations 0 to 2. Inclusive order: dye, a, b, b, c, inner a, e.
  private static final double[][] TIME = {
    {50, 100, 8}, {20, 40, 8}, {10, 20, 0}, {5, 10, 0}, {15, 30, 8}, {4, 8, 0}, {1, 2, 0}
  };

  // Document order: dye, a, c, inner a, b, e, b.
  private static final double[][] VISITS = {
    {1, 1, 0}, {2, 2, 0}, {3, 3, 3}, {4, 4, 0}, {5, 5, 0}, {6, 6, 0}, {7, 7, 0}
  };

  final Map<String, byte[]> members = new LinkedHashMap<>();
  private final ByteOrder order;
  private final boolean compressed;

  MadeCubex(ByteOrder order, boolean compressed) throws IOException {
    this.order = order;
    this.compressed = compressed;
    metric(7, TIME);
    metric(4, VISITS);
    metric(8, new double[][] {{-1, 640, 0}}, 5);
    anchor(ANCHOR);
  }

  static MadeCubex plain() throws IOException {
    return new MadeCubex(ByteOrder.LITTLE_ENDIAN, false);
  }

  MadeCubex anchor(String xml) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = compressed ? new GZIPOutputStream(bytes) : bytes) {
      out.write(xml.getBytes(UTF_8));
    }

    members.put("anchor.xml", bytes.toByteArray());
    return this;
  }

  /** Metric 7 holds doubles and the others integers. With no positions, the index is dense. */
  void metric(int id, double[][] rows, int... positions) throws IOException {
    ByteBuffer index = buffer(positions.length == 0 ? 18 : 22 + 4 * positions.length);
    index.put("CUBEX.INDEX".getBytes(UTF_8)).putInt(1).putShort((short) 0);
    index.put((byte) (positions.length == 0 ? 3 : 1));
    if (positions.length > 0) {
      index.putInt(positions.length).asIntBuffer().put(positions);
    }

    ByteArrayOutputStream body = new ByteArrayOutputStream();
    ByteBuffer table = buffer(8 + 24 * rows.length).putLong(rows.length);
    for (int i = 0; i < rows.length; i++) {
      // Compressed rows go in backwards, so that only their offsets can find them.
      int at = compressed ? rows.length - 1 - i : i;
      ByteBuffer row = buffer(8 * rows[at].length);
      for (double value : rows[at]) {
        row.putLong(id == 7 ? Double.doubleToLongBits(value) : (long) value);
      }

      int offset = body.size();
      try (OutputStream out = compressed ? new DeflaterOutputStream(body) : body) {
        out.write(row.array());
      }

      table.position(8 + 24 * at);
      table.putLong((long) at * row.capacity()).putLong(offset).putLong(body.size() - offset);
    }

    ByteArrayOutputStream data = new ByteArrayOutputStream();
    data.write((compressed ? "ZCUBEX.DATA" : "CUBEX.DATA").getBytes(UTF_8));
    data.write(compressed ? table.array() : new byte[0]);
    body.writeTo(data);
    members.put(id + ".data", data.toByteArray());
    members.put(id + ".index", index.array());
  }

  byte[] bytes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> member : members.entrySet()) {
        TarArchiveEntry entry = new TarArchiveEntry(member.getKey());
        entry.setSize(member.getValue().length);
        entry.setModTime(0);
        tar.putArchiveEntry(entry);
        tar.write(member.getValue());
        tar.closeArchiveEntry();
      }
    }

    return bytes.toByteArray();
  }

  private ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(order);
  }
}
