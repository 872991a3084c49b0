package io.proflake.format;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a dump. The message says what was expected, what was found and what to do; file and line
 * are shown in front of it.
 */
public final class DumpException extends IOException {
  private static final long serialVersionUID = 1;

  private final @Nullable DumpFile file;
  private final long line;

  /** About the dump being read. Line 0 is no line in particular. */
  public DumpException(long line, String message) {
    this(null, line, message);
  }

  /** About one file of a dump. */
  public DumpException(@Nullable DumpFile file, long line, String message) {
    super(message);
    this.file = file;
    this.line = line;
  }

  public @Nullable DumpFile file() {
    return file;
  }

  public long line() {
    return line;
  }
}
