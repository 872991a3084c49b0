package io.proflake.format.scan;

import java.util.Map;

/**
 * Where a dump lies, and what that makes of its names.
 *
 * @param rivalled whether names must show the archives on the way, to differ from a neighbour's
 * @param stated the labels of files inside those archives
 */
record Site(
    Storage storage, Root root, String folder, boolean rivalled, Map<String, String> stated) {
  String unpacked(String path) {
    return storage.unpacked(path);
  }

  String place() {
    return unpacked(folder);
  }

  String name(String path) {
    String shown = rivalled ? path.replace("!/", "/").replaceFirst("!$", "") : unpacked(path);
    return Paths.within(shown, root.base()) ? root.nameOf(shown) : Paths.name(shown);
  }

  String relative(String path) {
    return Paths.below(root.base(), unpacked(path));
  }

  Site in(String other) {
    return new Site(storage, root, other, rivalled, stated);
  }
}
