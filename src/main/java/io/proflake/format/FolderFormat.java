package io.proflake.format;

import java.io.IOException;
import java.util.List;

/** A format whose dump is several files that belong together by name. */
public interface FolderFormat extends Format {
  /**
   * The dumps whose home is this folder, by names alone. Asked of every folder, so it looks into a
   * subfolder only if the name suggests it. No other format sees the files of these dumps unless
   * they are {@link Reading#disown disowned}; a dump may list files only to keep them unread.
   */
  List<Dump> discover(Folder folder);

  /** Whether a folder of this name is only part of a dump, whose home is the folder above. */
  default boolean isPartOfParent(String folderName) {
    return false;
  }

  /**
   * Cuts a dump into pieces of about this many files, in order, that tasks read apart. Each piece
   * then keeps at most one run: its share of the whole.
   */
  default List<Dump> split(Dump dump, int filesPerPiece) {
    return List.of(dump);
  }

  /**
   * Reads a dump, or a piece of one. Each run names its {@link Run#own own files}.
   *
   * @throws DumpException to refuse it; runs already kept stay
   */
  void read(Dump piece, Reading reading) throws IOException;

  /**
   * Completes a run's facts from its {@link Run#notes notes}, once the shares of all pieces have
   * been merged: ranks, threads and wall time are the largest, and of any other fact, param or mark
   * the first piece that has it wins. It cannot write rows.
   *
   * @throws DumpException to refuse the run, if no piece wrote a row
   */
  default void finish(Run run) throws DumpException {}
}
