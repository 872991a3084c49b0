package io.proflake.format.scan;

import io.proflake.format.DumpException;
import io.proflake.format.DumpFile;
import io.proflake.format.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** What one thread reuses from dump to dump. */
final class Workspace {
  private static final int BUFFER_BYTES = 128 << 10;

  private final Rows rows = new Rows();
  private final Deque<byte[]> buffers = new ArrayDeque<>();
  private final Map<Class<?>, Object> shared = new HashMap<>();
  private int runs;
  private long filesOpened;
  private long bytesOpened;

  void beginUnit() {
    rows.clear();
    runs = 0;
  }

  Rows rows() {
    return rows;
  }

  int nextRun() throws DumpException {
    Limits.RUNS.check(runs + 1L, 0);
    return runs++;
  }

  InputStream open(Storage storage, DumpFile file, Request request) throws IOException {
    filesOpened++;
    bytesOpened += file.size();
    return Streams.decoded(file, Streams.raw(storage, file, request.failsOnGrowth()));
  }

  long filesOpened() {
    return filesOpened;
  }

  long bytesOpened() {
    return bytesOpened;
  }

  byte[] borrow() {
    return buffers.isEmpty() ? new byte[BUFFER_BYTES] : buffers.pop();
  }

  void recycle(byte[] buffer) {
    if (buffer.length == BUFFER_BYTES && !buffers.contains(buffer)) {
      buffers.push(buffer);
    }
  }

  <T> T shared(Class<T> type, Supplier<T> create) {
    Object known = shared.get(type);
    if (known == null) {
      known = create.get();
      shared.put(type, known);
    }

    return type.cast(known);
  }
}
