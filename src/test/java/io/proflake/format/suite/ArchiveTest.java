package io.proflake.format.suite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.proflake.Made;
import io.proflake.format.Parsed;
import io.proflake.format.Problem;
import io.proflake.format.suite.Scanner.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchiveTest {
  // Past the head of a file, which is decompressed before it is known to be an archive.
  private static final int PADDED = 20_480;
  private static final Map<String, byte[]> RUNS =
      new TreeMap<>(
          Map.of("a/timers.csv", table(11), "b/timers.csv", table(22), "c/timers.csv", table(33)));

  @ParameterizedTest
  @ValueSource(strings = {"runs.tar", "runs.tgz", "runs.zip", "piped.zip"})
  void anArchiveCutAtAnyByteSaysSoAndKeepsOnlyWholeEntries(String name) {
    byte[] whole = packed(name);
    List<Object> rows = rows(Scanner.scan(RUNS));
    int mostKept = 0;
    for (int at = 0; at < whole.length; at += name.endsWith(".tar") ? 7 : 1) {
      Result result = Scanner.scan(Map.of(name, Arrays.copyOf(whole, at)));

      assertThat(rows(result)).as("cut at %d", at).isEqualTo(rows.subList(0, result.jobs().size()));
      if (!result.jobs().isEmpty() && result.jobs().size() < RUNS.size()) {
        assertThat(result.problems()).as("cut at %d", at).anyMatch(Problem::refused);
      }

      mostKept = Math.max(mostKept, result.jobs().size());
    }

    assertThat(mostKept).isEqualTo(RUNS.size());
  }

  @ParameterizedTest
  @ValueSource(strings = {"runs.tgz", "runs.tar.bz2", "runs.zip", "piped.zip", "runs.tzst"})
  void aFlippedBitInACompressedArchiveGivesNoWrongNumber(String name) {
    byte[] whole = packed(name);
    List<Object> rows = rows(Scanner.scan(RUNS));
    Random random = new Random(6);
    for (int at = 0; at < whole.length; at++) {
      byte[] damaged = whole.clone();
      damaged[at] ^= (byte) (1 << random.nextInt(Byte.SIZE));

      assertThat(rows(Scanner.scan(Map.of(name, damaged)))).as("byte %d", at).isSubsetOf(rows);
    }
  }

  @Test
  void aBadChecksumRefusesEveryEntryThatItCovers() {
    byte[] stored =
        Packing.written(
            out -> {
              try (OutputStream gzip =
                  new GZIPOutputStream(out) {
                    {
                      def.setLevel(Deflater.NO_COMPRESSION);
                    }
                  }) {
                gzip.write(Arrays.copyOf(Packing.tar(RUNS), PADDED));
              }
            });
    byte[] damaged =
        new String(stored, ISO_8859_1).replace("solve,11", "solve,71").getBytes(ISO_8859_1);

    Result result = Scanner.scan(Map.of("runs.tgz", damaged));

    assertThat(result.jobs()).isEmpty();
    assertThat(result.problems())
        .singleElement()
        .asString()
        .contains("runs.tgz", "damaged", "Copy it again");
  }

  @Test
  void aRunOfSeveralFilesIsPartialIfTheArchiveBreaksOffInItsFolder() {
    byte[] tar = Packing.tar(Fixture.named("nsys/csv-files").under("run"));

    Result result = Scanner.scan(Map.of("runs.tar", Arrays.copyOf(tar, 1100)));

    assertThat(result.jobs()).singleElement().matches(job -> job.found().facts().partial());
  }

  @Test
  void archivesInsideArchivesAreReadUpToTheLimit() {
    byte[] three =
        Packing.zip(Map.of("b.tgz", Packing.gzip(Packing.tar(Map.of("c.tar", Packing.tar(RUNS))))));

    assertThat(Scanner.scan(Map.of("a.zip", three)).jobs())
        .map(job -> job.found().name())
        .containsExactly("a/b/c/a/timers.csv", "a/b/c/b/timers.csv", "a/b/c/c/timers.csv");
    assertThat(Scanner.scan(Map.of("all.tar", Packing.tar(Map.of("a.zip", three)))).problems())
        .singleElement()
        .asString()
        .contains("past the limit of 3 archives inside each other");
  }

  @Test
  void anEntrysNameNeverDecidesWhereAnythingIsWritten(@TempDir Path disk) throws IOException {
    Map<String, byte[]> entries =
        Map.of(
            "../up.csv", table(1), disk + "/absolute.csv", table(2), "..\\..\\back.csv", table(3));
    Path dumps =
        Parsed.write(
            disk.resolve("dumps"),
            Map.of("t.tar", Packing.tar(entries), "z.zip", Packing.zip(entries)));

    assertThat(Parsed.of(dumps).jobs())
        .hasSize(6)
        .allSatisfy(
            job ->
                assertThat(job.get("job"))
                    .asString()
                    .matches("dumps/[tz]/[^.]*\\.csv|.*/absolute.csv"));
    assertThat(disk.toFile().list()).containsExactly("dumps");
    assertThat(dumps.toFile().list()).containsExactlyInAnyOrder("t.tar", "z.zip");
  }

  @Test
  void aLinkInAnArchiveLeadsNowhereOutsideIt(@TempDir Path disk) throws IOException {
    Path outside = Parsed.write(disk.resolve("outside"), RUNS).resolve("a/timers.csv");
    byte[] tar =
        Packing.written(
            out -> {
              try (TarArchiveOutputStream entries = new TarArchiveOutputStream(out)) {
                entries.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
                for (byte kind : new byte[] {TarConstants.LF_SYMLINK, TarConstants.LF_LINK}) {
                  TarArchiveEntry link = new TarArchiveEntry("link" + kind + ".csv", kind);
                  link.setLinkName(outside.toString());
                  entries.putArchiveEntry(link);
                  entries.closeArchiveEntry();
                }
              }
            });

    Parsed parsed = Parsed.of(Parsed.write(disk.resolve("dumps"), Map.of("links.tar", tar)));

    assertThat(parsed.jobs()).isEmpty();
    assertThat(parsed.problems()).isEmpty();
  }

  @Test
  void aDamagedEntryCostsNoOther() {
    Map<String, byte[]> entries = new TreeMap<>(RUNS);
    entries.put("b/timers.csv", "timer,excl\nsolve,soon\n".getBytes(UTF_8));

    Result result = Scanner.scan(Map.of("runs.zip", Packing.zip(entries)));

    assertThat(result.jobs()).hasSize(2);
    assertThat(result.problems()).singleElement().asString().contains("runs.zip!/b/timers.csv:2: ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"runs.tar.xz", "runs.tzst", "v7.tar", "piped.zip", "piped64.zip"})
  void rarerKindsOfArchiveGiveTheFoldersJobs(String name) {
    Result result = Scanner.scan(Map.of(name, packed(name)));

    assertThat(result.problems()).isEmpty();
    assertThat(rows(result)).hasSize(3).isEqualTo(rows(Scanner.scan(RUNS)));
  }

  @Test
  void aStreamedZipMayHoldAnotherAndEmptyAndLongEntries() {
    byte[] log = ("step\n".repeat(9000) + Made.amrex(4)).getBytes(UTF_8);
    Map<String, byte[]> entries =
        new TreeMap<>(Map.of("empty", new byte[0], "in.zip", packed("piped.zip"), "run.log", log));

    Result result = Scanner.scan(Map.of("all.zip", Packing.streamedZip(entries, false)));

    assertThat(result.problems()).isEmpty();
    assertThat(result.jobs()).hasSize(4);
  }

  @Test
  void aBadChecksumInAStreamedZipIsNamed() {
    byte[] damaged =
        new String(packed("piped.zip"), ISO_8859_1)
            .replace("solve,22", "solve,72")
            .getBytes(ISO_8859_1);

    Result result = Scanner.scan(Map.of("runs.zip", damaged));

    assertThat(result.jobs()).hasSize(1);
    assertThat(result.problems()).singleElement().asString().contains("invalid entry crc");
  }

  @ParameterizedTest
  @ValueSource(strings = {"runs.7z", "runs.tar.lz4", "run.log.Z"})
  void aKindOfPackingThatIsNotReadGivesAWarning(String name) {
    assertThat(Scanner.scan(Map.of(name, new byte[] {4, 34, 77, 24, 1, 2})).problems())
        .singleElement()
        .matches(problem -> !problem.refused())
        .asString()
        .contains(name, "repack it as .tar.gz");
  }

  @Test
  void aFolderNamedLikeTheArchiveIsDroppedFromNamesOnlyIfNothingLiesBesideIt() {
    byte[] beside = Packing.tar(Map.of("t.csv", table(1), "runs/t.csv", table(2)));
    byte[] alone = Packing.tar(Map.of("._runs", new byte[9], "runs/t.csv", table(2)));

    assertThat(Scanner.scan(Map.of("runs.tar", beside)).jobs())
        .map(job -> job.found().name())
        .containsExactly("runs/t.csv", "runs/runs/t.csv");
    assertThat(Scanner.scan(Map.of("runs.tar", alone)).jobs())
        .map(job -> job.found().name())
        .containsExactly("runs/t.csv");
  }

  private static byte[] packed(String name) {
    return switch (name) {
      case "runs.tar" -> Packing.tar(RUNS);
      case "runs.tgz" -> Packing.gzip(Arrays.copyOf(Packing.tar(RUNS), PADDED));
      case "runs.tar.bz2" -> Packing.bzip2(Packing.tar(RUNS));
      case "runs.tar.xz" -> Packing.compressed("xz", Packing.tar(RUNS));
      case "runs.tzst" -> Packing.compressed("zst", Packing.tar(RUNS));
      case "piped.zip" -> Packing.streamedZip(RUNS, false);
      case "piped64.zip" -> Packing.streamedZip(RUNS, true);
      case "v7.tar" ->
          Packing.written(
              out -> {
                out.write(Packing.v7Header("a/", 0));
                for (Map.Entry<String, byte[]> run : RUNS.entrySet()) {
                  out.write(Packing.v7Header(run.getKey(), run.getValue().length));
                  out.write(Arrays.copyOf(run.getValue(), 512));
                }

                out.write(new byte[1024]);
              });
      default -> Packing.zip(RUNS);
    };
  }

  private static List<Object> rows(Result result) {
    return result.jobs().stream().<Object>map(Scanner.Run::rows).toList();
  }

  private static byte[] table(int seconds) {
    return ("timer,excl\nsolve," + seconds + ".25\nwrite,1.5\n").getBytes(UTF_8);
  }
}
