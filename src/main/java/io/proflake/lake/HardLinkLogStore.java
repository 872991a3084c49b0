package io.proflake.lake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import io.delta.storage.HadoopFileSystemLogStore;
import java.io.IOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Iterator;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;

/**
 * Delta's commits on a local disk. Its default store checks and then renames, and a rename
 * overwrites, so two processes can both believe that they won. Making a hard link cannot overwrite.
 */
public final class HardLinkLogStore extends HadoopFileSystemLogStore {
  public HardLinkLogStore(Configuration conf) {
    super(conf);
  }

  @Override
  public void write(
      org.apache.hadoop.fs.Path path,
      Iterator<String> actions,
      Boolean overwrite,
      Configuration conf)
      throws IOException {
    Path target = Path.of(path.toUri().getPath());
    Path temporary =
        target.resolveSibling("." + target.getFileName() + "." + UUID.randomUUID() + ".tmp");
    try {
      try (FileChannel file = FileChannel.open(temporary, CREATE_NEW, WRITE);
          Writer out = Channels.newWriter(file, UTF_8)) {
        while (actions.hasNext()) {
          out.append(actions.next()).append('\n');
        }

        out.flush();
        file.force(true);
      }

      if (overwrite) {
        // Hadoop would refuse the new content if another writer's checksum stayed beside it.
        Files.deleteIfExists(target.resolveSibling("." + target.getFileName() + ".crc"));
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
      } else {
        link(target, temporary);
      }
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  @Override
  public Boolean isPartialWriteVisible(org.apache.hadoop.fs.Path path, Configuration conf) {
    return true; // so that Delta writes a checkpoint under another name first
  }

  private static void link(Path target, Path temporary) throws IOException {
    try {
      Files.createLink(target, temporary);
    } catch (FileAlreadyExistsException | AccessDeniedException e) {
      throw e;
    } catch (FileSystemException | UnsupportedOperationException e) {
      if (String.valueOf(e.getMessage()).matches("(?is).*(no space|quota|read-only).*")) {
        throw e;
      }

      throw new IOException(
          "this file system makes no hard links ("
              + e.getMessage()
              + "), and without them two ingests could lose each other's runs. Put the lake on one that does, such as ext4, XFS, NFS or Lustre");
    }
  }
}
