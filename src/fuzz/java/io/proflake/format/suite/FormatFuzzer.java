package io.proflake.format.suite;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;

/**
 * The Jazzer harness for every format; {@code scripts/fuzz} runs it. An input's first byte picks
 * one file of one fixture, and the rest replaces that file's content. A finding is a parser's bug,
 * a hang or an exhausted heap.
 */
public final class FormatFuzzer {
  private static final List<Target> TARGETS = targets(System.getProperty("proflake.fuzz", ""));

  /** A file among others. Mutations would never pass a checksum, so gzip is taken off. */
  private record Target(Map<String, byte[]> files, String path, byte[] seed) {}

  private FormatFuzzer() {}

  /** Writes the seeds to a folder. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createDirectories(Path.of(arguments[0]));
    for (int i = 0; i < TARGETS.size(); i++) {
      byte[] seed = TARGETS.get(i).seed();
      byte[] input = new byte[seed.length + 1];
      input[0] = (byte) i;
      System.arraycopy(seed, 0, input, 1, seed.length);
      Files.write(folder.resolve("seed-" + i), input);
    }
  }

  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length > 0) {
      Target target = TARGETS.get(Byte.toUnsignedInt(input[0]) % TARGETS.size());
      Map<String, byte[]> files = new TreeMap<>(target.files());
      files.put(target.path(), Arrays.copyOfRange(input, 1, input.length));
      Scanner.scan(files);
    }
  }

  private static List<Target> targets(String prefix) {
    List<Target> targets = new ArrayList<>();
    for (Fixture fixture : Fixture.all()) {
      if (fixture.name().startsWith(prefix)) {
        fixture
            .files()
            .forEach((path, bytes) -> targets.add(new Target(fixture.files(), path, plain(bytes))));
      }
    }

    if ("archive".startsWith(prefix)) {
      Map<String, byte[]> run = Fixture.named("table/ranks").under("run");
      targets.add(new Target(Map.of(), "runs.tar", Packing.tar(run)));
      targets.add(new Target(Map.of(), "runs.zip", Packing.zip(run)));
      targets.add(new Target(Map.of(), "runs.tar.bz2", Packing.bzip2(Packing.tar(run))));
    }

    if (targets.isEmpty() || targets.size() > 256) {
      throw new IllegalArgumentException(
          "Name a format or 'archive' with 1 to 256 files of fixtures; '"
              + prefix
              + "' has "
              + targets.size());
    }

    return targets;
  }

  private static byte[] plain(byte[] bytes) {
    try (GZIPInputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
      return in.readAllBytes();
    } catch (IOException notGzip) {
      return bytes;
    }
  }
}
