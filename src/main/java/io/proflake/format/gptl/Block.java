package io.proflake.format.gptl;

import io.proflake.format.DumpException;

/** A stretch of lines that follows one of GPTL's headings. */
interface Block {
  enum Verdict {
    /** The line holds figures. */
    TAKEN,
    /** The line holds none, and the block may go on. */
    PASSED,
    /** The line is not the block's. */
    ENDED
  }

  Verdict line(String text, long number, boolean terminated) throws DumpException;

  /** The file ended inside the block, whose last figures were on this line. */
  default void endOfFile(long line) {}
}
