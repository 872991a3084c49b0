package io.proflake.scan.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.proflake.format.DumpException;
import io.proflake.format.DumpFile;
import io.proflake.format.Head;
import io.proflake.format.Limits;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A tar or zip file as a tree of folders, with paths like {@code runs.tgz!/a/profile.0.0.0}. The
 * entries are copied into one temporary file, so their names never decide where anything is
 * written.
 */
public final class Archive implements Storage, AutoCloseable {
  private static final List<String> ENDINGS =
      List.of(
          ".tar",
          ".tar.gz",
          ".tgz",
          ".tar.bz2",
          ".tbz2",
          ".tar.xz",
          ".txz",
          ".tar.zst",
          ".tzst",
          ".zip");
  // Enough to look into an entry compressed with bzip2, which decodes only whole blocks of 900 kB.
  private static final int BLOCK_BYTES = 1 << 20;

  private static final Pattern TAR_CHECKSUM = Pattern.compile("(?s).{148} *[0-7]{1,7}[\\x00 ]");

  private final Storage outer;
  private final ArchiveBudget budget;
  private final DumpFile file;
  private final Predicate<Head> worthReading;
  private final ScratchFile scratch = new ScratchFile();
  private final Map<String, Slice> slices = new HashMap<>();
  private final Map<String, Set<String>> children = new HashMap<>();
  private final byte[] block = new byte[BLOCK_BYTES];
  private long expanded;
  private long skipped;
  private boolean oneFolder;
  private long nameBytes;
  private int passedOver;
  private String reached;
  private @Nullable String damage;

  private record Slice(long start, long length, long modified) {}

  public Archive(Storage outer, DumpFile file, Predicate<Head> worthReading) {
    this.outer = outer;
    this.budget = outer instanceof Archive parent ? parent.budget : new ArchiveBudget(file);
    this.file = file;
    this.worthReading = worthReading;
    this.reached = top();
  }

  public static boolean named(String path) {
    return stem(path).length() < path.length();
  }

  /** The path less an archive's ending. */
  public static String stem(String path) {
    for (String ending : ENDINGS) {
      int at = path.length() - ending.length();
      if (path.regionMatches(true, at, ending, 0, ending.length())
          && at > 0
          && path.charAt(at - 1) != '/') {
        return path.substring(0, at);
      }
    }

    return path;
  }

  /** Whether the file's first bytes are those of a tar or zip file. */
  public static boolean holds(Head head) {
    String text = head.text();
    // A V7 tar has no magic number. It is known by a name padded with NULs and the header's
    // checksum.
    return text.startsWith("PK\3\4")
        || text.startsWith("ustar", 257)
        || (text.startsWith("\0", 99) && TAR_CHECKSUM.matcher(text).lookingAt());
  }

  /**
   * Reads all entries. If the archive is damaged, the entries before the damage are kept; see
   * {@link #damage}.
   *
   * @throws IOException if the compressor's checksum fails, since any entry may then be wrong
   */
  public void load(InputStream raw, Head head) throws IOException {
    Limits.EXPANDED_BYTES.check(file.size(), 0);
    boolean zip = head.text().startsWith("PK\3\4");
    try (ArchiveTail in = new ArchiveTail(Compression.open(file, raw, () -> skipped))) {
      try {
        if (zip) {
          loadZip(in);
        } else {
          loadTar(in);
        }
      } catch (DumpException | StorageException e) {
        throw e;
      } catch (IOException | RuntimeException e) {
        damage =
            e.getMessage() == null ? "it ends too early" : e.getMessage().toLowerCase(Locale.ROOT);
        in.drain();
      }

      in.verify();
    }

    Listing top = list(top());
    oneFolder =
        top.folders().stream().filter(folder -> !folder.endsWith("/__MACOSX")).count() == 1
            && top.files().stream()
                .map(DumpFile::name)
                .allMatch(name -> name.startsWith("._") || name.equals(".DS_Store"));
  }

  public String top() {
    return file.path() + "!";
  }

  /** Why the archive could not be read to its end, if so. */
  public @Nullable String damage() {
    return damage;
  }

  /** Whether the damage may have cost this folder some of its files. */
  public boolean cutsShort(String folder) {
    return damage != null && StoragePaths.within(reached, folder);
  }

  /**
   * Counts an entry's decoded bytes against the outermost file. Otherwise many compressed entries,
   * each within the limits, could multiply them.
   */
  public static InputStream metered(Storage storage, InputStream in) {
    if (!(storage instanceof Archive archive)) {
      return in;
    }

    return new FileStreams.Blocks(in) {
      @Override
      public int read(byte[] bytes, int from, int length) throws IOException {
        int count = in.read(bytes, from, length);
        archive.budget.charge(Math.max(0, count));
        return count;
      }
    };
  }

  /** Whether an entry has been refused because all of them together are past a limit. */
  public boolean exhausted() {
    return budget.exhausted();
  }

  public int passedOver() {
    return passedOver;
  }

  @Override
  public String absolute(String path) {
    return path;
  }

  @Override
  public Kind kind(String path) {
    return slices.containsKey(path)
        ? Kind.FILE
        : children.containsKey(path) ? Kind.FOLDER : Kind.MISSING;
  }

  @Override
  public Listing list(String folder) {
    List<DumpFile> files = new ArrayList<>();
    List<String> folders = new ArrayList<>();
    for (String child : children.getOrDefault(folder, Set.of())) {
      Slice slice = slices.get(child);
      if (slice != null) {
        files.add(new DumpFile(child, slice.length(), slice.modified()));
      }

      if (children.containsKey(child)) {
        folders.add(child);
      }
    }

    return new Listing(files, folders, List.of(), 0);
  }

  @Override
  public InputStream open(String path) throws IOException {
    Slice slice = slices.get(path);
    if (slice == null) {
      throw new IOException("the archive has no such entry");
    }

    return scratch.slice(slice.start(), slice.length());
  }

  /**
   * The path that an entry would have after unpacking: runs.tgz!/a becomes runs/a. So does
   * runs.tgz!/runs/a, if that folder holds the archive's whole content.
   */
  @Override
  public String unpacked(String path) {
    String stem = stem(outer.unpacked(file.path()));
    String inside = path.substring(top().length());
    return StoragePaths.within(inside, "/" + StoragePaths.name(stem)) && oneFolder
        ? StoragePaths.child(StoragePaths.parent(stem), inside.substring(1))
        : stem + inside;
  }

  @Override
  public void close() {
    scratch.close();
  }

  private void loadTar(ArchiveTail in) throws IOException {
    TarArchiveInputStream tar =
        new TarArchiveInputStream(new BufferedInputStream(in, 1 << 16), UTF_8.name());
    for (TarArchiveEntry entry; (entry = (TarArchiveEntry) tar.getNextEntry()) != null; ) {
      Slice original = entry.isLink() ? slices.get(path(entry.getLinkName())) : null;
      if (original != null) {
        put(path(entry.getName()), original);
      } else if (entry.isFile()
          && !entry.isDirectory()
          && !entry.isLink()
          && !entry.isSymbolicLink()
          && !entry.isFIFO()) {
        add(entry.getName(), entry.getLastModifiedTime().toMillis(), entry.getRealSize(), tar);
      }
    }

    if (!in.end().endsWith("\0".repeat(512))) {
      throw new IOException("it ends too early");
    }
  }

  private void loadZip(ArchiveTail in) throws IOException {
    ZipEntries zip = new ZipEntries(in);
    for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
      if (!entry.isDirectory()) {
        add(entry.getName(), entry.getTime(), entry.getSize(), zip);
      }
    }

    if (in.read() < 0 && !in.end().contains("PK\5\6")) {
      throw new IOException("it ends too early");
    }
  }

  private void add(String name, long modified, long claimed, InputStream content)
      throws IOException {
    String path = path(name);
    reached = path;
    long start = scratch.size();
    int count = content.readNBytes(block, 0, BLOCK_BYTES);
    if (count == BLOCK_BYTES && !named(path) && !worthReading(path)) {
      skip(claimed, content);
      return;
    }

    while (count > 0) {
      expanded += count;
      FileStreams.checkExpansion(file, expanded);
      budget.charge(count);
      scratch.append(ByteBuffer.wrap(block, 0, count));
      count = content.readNBytes(block, 0, BLOCK_BYTES);
    }

    put(path, new Slice(start, scratch.size() - start, modified));
  }

  /** Reads past an entry whose first block shows that it is no dump. */
  private void skip(long claimed, InputStream content) throws IOException {
    budget.checkSkipping(claimed);
    for (int count = BLOCK_BYTES; count > 0; count = content.readNBytes(block, 0, BLOCK_BYTES)) {
      budget.chargeSkipped(count);
      skipped += count;
    }

    passedOver++;
  }

  private boolean worthReading(String path) {
    DumpFile entry = new DumpFile(path, BLOCK_BYTES, 0);
    try (InputStream in = FileStreams.decoded(entry, new ByteArrayInputStream(block))) {
      return worthReading.test(FileStreams.head(entry, in.readNBytes(Head.BYTES)));
    } catch (IOException e) {
      return true; // so that reading it reports the damage
    }
  }

  private void put(String path, Slice slice) throws DumpException {
    slices.put(path, slice);
    for (String at = path;
        at.length() > top().length()
            && children.computeIfAbsent(StoragePaths.parent(at), folder -> new TreeSet<>()).add(at);
        at = StoragePaths.parent(at)) {
      nameBytes += at.length();
      Limits.NAME_BYTES.check(nameBytes, 0);
    }

    Limits.ENTRIES.check((long) slices.size() + children.size(), 0);
  }

  private String path(String entry) {
    StringBuilder path = new StringBuilder(top());
    for (String name : entry.split("[/\\\\]")) {
      if (!name.isEmpty() && !name.equals(".") && !name.equals("..")) {
        path.append('/').append(name);
      }
    }

    return path.toString();
  }
}
