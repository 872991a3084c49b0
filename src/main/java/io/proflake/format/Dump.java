package io.proflake.format;

import java.io.Serializable;
import java.util.List;

/**
 * Files that belong together, or a piece of such a set.
 *
 * @param source the path of the folder or file that names the job; no two dumps share one
 * @param context for a piece, files of other pieces that it needs to look at
 */
public record Dump(String source, List<DumpFile> files, List<DumpFile> context)
    implements Serializable {
  public Dump {
    files = List.copyOf(files);
    context = List.copyOf(context);
  }

  public Dump(String source, List<DumpFile> files) {
    this(source, files, List.of());
  }
}
