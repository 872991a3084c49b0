package io.proflake.format.tau;

import io.proflake.format.DumpException;
import io.proflake.format.Limits;

/** Which thread some data belongs to. Node -1 is a process that never called MPI_Init. */
record Place(int node, int context, int thread) {
  /** Checks the numbers that a file gives. */
  static Place of(double node, double context, double thread, long line) throws DumpException {
    if (!(node >= -1 && context >= 0 && thread >= 0)) {
      throw new DumpException(
          line,
          "expected a thread's node, context and thread numbers. Bring the file as TAU wrote it");
    }

    Limits.RANKS.check((long) Math.max(node, Math.max(context, thread)), line);
    return new Place((int) node, (int) context, (int) thread);
  }

  int rank() {
    return Math.max(0, node);
  }
}
