package io.proflake.format.suite;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarUtils;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorOutputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorOutputStream;

/** Compresses and archives files in memory. */
final class Packing {
  interface Writing {
    void to(OutputStream out) throws IOException;
  }

  private Packing() {}

  static byte[] gzip(byte[] bytes) {
    return written(
        out -> {
          try (OutputStream gzip = new GZIPOutputStream(out)) {
            gzip.write(bytes);
          }
        });
  }

  static byte[] bzip2(byte[] bytes) {
    return written(
        out -> {
          try (OutputStream bzip2 = new BZip2CompressorOutputStream(out, 1)) {
            bzip2.write(bytes);
          }
        });
  }

  static byte[] compressed(String codec, byte[] bytes) {
    return written(
        out -> {
          try (OutputStream packed =
              codec.equals("xz")
                  ? new XZCompressorOutputStream(out, 0)
                  : new ZstdCompressorOutputStream(out, 3, false, true)) {
            packed.write(bytes);
          }
        });
  }

  /** A tar header of the oldest kind, which has no magic word. */
  static byte[] v7Header(String name, long size) {
    byte[] header = new byte[512];
    TarArchiveEntry entry = new TarArchiveEntry(name);
    entry.setSize(size);
    entry.writeEntryHeader(header);
    Arrays.fill(header, 156, 512, (byte) 0);
    Arrays.fill(header, 148, 156, (byte) ' ');
    TarUtils.formatCheckSumOctalBytes(TarUtils.computeCheckSum(header), header, 148, 8);
    return header;
  }

  /** Stored entries, each followed by its CRC and size, as a zip written to a pipe has them. */
  static byte[] streamedZip(Map<String, byte[]> files, boolean zip64) {
    ByteBuffer zip = ByteBuffer.allocate(1 << 17).order(ByteOrder.LITTLE_ENDIAN);
    files.forEach(
        (name, bytes) -> {
          CRC32 crc = new CRC32();
          crc.update(bytes);
          zip.putInt(0x04034b50).putShort((short) 20).putShort((short) 8).put(new byte[18]);
          zip.putInt(name.length()).put(name.getBytes(StandardCharsets.UTF_8)).put(bytes);
          zip.putInt(0x08074b50).putInt((int) crc.getValue());
          if (zip64) {
            zip.putLong(bytes.length).putLong(bytes.length);
          } else {
            zip.putInt(bytes.length).putInt(bytes.length);
          }
        });
    // The directory is never read, so its signatures stand in for it.
    zip.putInt(0x02014b50).put(new byte[42]).putInt(0x06054b50).put(new byte[18]);
    return Arrays.copyOf(zip.array(), zip.position());
  }

  static byte[] tar(Map<String, byte[]> files) {
    return written(
        out -> {
          try (TarArchiveOutputStream tar = new TarArchiveOutputStream(out, "UTF-8")) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
              TarArchiveEntry entry = new TarArchiveEntry(file.getKey(), true);
              entry.setSize(file.getValue().length);
              entry.setModTime(0);
              tar.putArchiveEntry(entry);
              tar.write(file.getValue());
              tar.closeArchiveEntry();
            }
          }
        });
  }

  static byte[] zip(Map<String, byte[]> files) {
    return written(
        out -> {
          try (ZipOutputStream zip = new ZipOutputStream(out)) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
              zip.putNextEntry(new ZipEntry(file.getKey()));
              zip.write(file.getValue());
            }
          }
        });
  }

  static byte[] written(Writing writing) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      writing.to(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }

    return out.toByteArray();
  }
}
