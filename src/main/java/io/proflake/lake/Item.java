package io.proflake.lake;

import io.proflake.format.Digest;
import io.proflake.format.DumpFile;
import io.proflake.format.Problem;
import io.proflake.format.scan.Paths;
import io.proflake.format.scan.Unit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that an ingest met and the lake may have a record of: a unit, or else a folder with the
 * problems of listing it.
 *
 * @param signature as in {@link Examined}
 */
record Item(
    String id, String source, String signature, @Nullable Unit unit, List<Problem> problems) {
  static Item of(Unit unit, String parsers) {
    StringBuilder files = new StringBuilder(parsers);
    for (DumpFile file : unit.dump().files()) {
      files
          .append('\0')
          .append(
              file.path(),
              Math.min(unit.home().folder().length(), file.path().length()),
              file.path().length())
          .append('\0')
          .append(file.size())
          .append('\0')
          .append(file.modified());
    }

    return new Item(
        Digest.of(unit.key()).hex(),
        unit.source(),
        Digest.of(files.toString()).hex(),
        unit,
        List.of());
  }

  /** The id that this file had before it was compressed. */
  String plainId() {
    String plain = DumpFile.uncompressed(source);
    return plain.equals(source) ? id : Digest.of(plain).hex();
  }

  static Item folder(String path, List<Problem> problems) {
    return new Item(Digest.of(path + "/").hex(), path, "", null, problems);
  }

  /**
   * A run's path as the lake keeps it: whole, since the next ingest may start at another folder.
   */
  static String anchored(Unit unit, String relative) {
    return Paths.child(unit.home().root().base(), relative);
  }

  /** That path below the folder that this ingest started at. */
  static String relative(Unit unit, String anchored) {
    String base = Paths.child(unit.home().root().base(), "");
    return anchored.startsWith(base) ? anchored.substring(base.length()) : "";
  }
}
