package io.proflake.platform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Stands in for a file system without hard links, which few kernels for testing can mount. Below a
 * folder named {@link #FOLDER}, link(2) answers as it does on FAT.
 */
final class NoHardLinks {
  static final String FOLDER = "no-hard-links";

  private static final String LIBRARY =
      """
      #include <errno.h>
      #include <fcntl.h>
      #include <string.h>
      #include <unistd.h>
      int link(const char *from, const char *to) {
        if (!strstr(to, "/%s/")) return linkat(AT_FDCWD, from, AT_FDCWD, to, 0);
        errno = EPERM;
        return -1;
      }
      """
          .formatted(FOLDER);

  private NoHardLinks() {}

  static ProcessBuilder in(ProcessBuilder command) throws IOException, InterruptedException {
    Path source = Files.writeString(command.directory().toPath().resolve("link.c"), LIBRARY);
    Path library = source.resolveSibling("link.so");
    Child.run("gcc", "-shared", "-fPIC", "-o", library, source).done();
    command.environment().put("LD_PRELOAD", library.toString());
    return command;
  }
}
