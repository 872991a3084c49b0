package io.proflake.format;

import java.io.Serializable;

/**
 * Something that could not be read.
 *
 * @param path as in {@link DumpFile#path}
 * @param line counted from 1; 0 is no line in particular
 * @param refused whether a dump was lost to it; else it is a warning
 */
public record Problem(String path, long line, boolean refused, String message)
    implements Serializable {
  private static final int LONGEST_MESSAGE = 1000;

  /** Cuts a message that quotes too much of a damaged file. */
  public Problem {
    if (message.length() > LONGEST_MESSAGE) {
      message =
          message.substring(0, LONGEST_MESSAGE / 2)
              + " ... "
              + message.substring(message.length() - LONGEST_MESSAGE / 2 + 5);
    }
  }

  public String severity() {
    return refused ? "refused" : "warning";
  }

  @Override
  public String toString() {
    return path + (line > 0 ? ":" + line : "") + ": " + message;
  }
}
