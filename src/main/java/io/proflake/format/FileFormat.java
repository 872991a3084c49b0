package io.proflake.format;

import java.io.IOException;

/** A format whose dump is one whole file, known by its first bytes. */
public interface FileFormat extends Format {
  /** Whether the file looks like this format's. Asked of every file, so it must be cheap. */
  boolean recognises(Head head);

  /**
   * Reads a recognised file. If on a closer look it is not this format's, {@link Reading#disown}
   * hands it on. A run that names no {@link Run#own own bytes} owns the whole file.
   *
   * @throws DumpException to refuse the file; runs already kept stay
   */
  void read(DumpFile file, Reading reading) throws IOException;
}
