package io.proflake.format.tau;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.proflake.format.DumpException;
import io.proflake.format.Lines;
import io.proflake.format.Numbers;
import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of text profiles: {@code "name" numbers GROUP="groups"}. A name seen before costs
 * no allocation, and one that follows the same name as last time costs only a comparison.
 */
final class RowScanner {
  private static final int SPELLING_BYTES = 64;
  private static final Hasher64 HASHER = Hashing.xxh3_64();
  private static final byte[] GROUP = " GROUP=\"".getBytes(US_ASCII);
  private static final Pattern NOT_FINITE = Pattern.compile("(?i)[-+]?(nan|inf|infinity)");
  private static final double[] TENS = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17,
    1e18
  };

  /** The bytes before and after a row's numbers. */
  private static final class Spelling {
    final byte[] head;
    final byte[] tail;
    final boolean event;
    final Name name;
    @Nullable Spelling sameBucket;
    @Nullable Spelling successor;

    Spelling(byte[] head, byte[] tail, boolean event, Name name) {
      this.head = head;
      this.tail = tail;
      this.event = event;
      this.name = name;
    }

    boolean frames(byte[] bytes, int start, int end) {
      return closes(bytes, start, end)
          && Arrays.equals(bytes, start, start + head.length, head, 0, head.length);
    }

    boolean closes(byte[] bytes, int start, int end) {
      return end - start > head.length + tail.length
          && Arrays.equals(bytes, end - tail.length, end, tail, 0, tail.length);
    }
  }

  private final Names names = new Names();
  private final @Nullable Spelling[] buckets = new Spelling[1 << 15];
  private final double[] numbers = new double[6];
  private final Spelling top = new Spelling(new byte[0], new byte[0], false, Name.DROPPED);
  private Spelling previous = top;

  boolean crowded() {
    return names.crowded();
  }

  /** Expects the name that the last file began with. */
  void startFile() {
    previous = top;
  }

  /** Moves to the next filled line: its name, if it is a timer's row with this many numbers. */
  @Nullable Name nextTimer(Lines lines, int count) throws IOException {
    return nextRow(lines, count, false);
  }

  /** Moves to the next filled line: its name, if it is an event's row. */
  @Nullable Name nextEvent(Lines lines) throws IOException {
    return nextRow(lines, 5, true);
  }

  /** A number of the row last read. */
  double number(int index) {
    return numbers[index];
  }

  private @Nullable Name nextRow(Lines lines, int count, boolean event) throws IOException {
    Spelling spelling = previous.successor;
    if (spelling == null || spelling.event != event || !lines.nextExpecting(spelling.head)) {
      spelling = null;
      if (!TextReader.nextFilled(lines)) {
        return null;
      }
    }

    byte[] bytes = lines.bytes();
    int start = lines.start();
    int end = lines.end();
    if (spelling == null
        || !spelling.closes(bytes, start, end)
        || !readNumbers(bytes, start + spelling.head.length, end - spelling.tail.length, count)) {
      spelling = takeApart(bytes, start, end, count, event);
      if (spelling == null) {
        return null;
      }

      previous.successor = spelling;
    }

    previous = spelling;
    return spelling.name;
  }

  // Names are not escaped and may hold quotes and numbers, so this works from the right.
  private @Nullable Spelling takeApart(byte[] bytes, int start, int end, int count, boolean event)
      throws DumpException {
    int open = start;
    while (open < end && blank(bytes[open])) {
      open++;
    }

    int tail = tailStart(bytes, open, end);
    int close = tail - 1;
    while (close > open && bytes[close] != '"') {
      close--;
    }

    if (close <= open || bytes[open] != '"' || !readNumbers(bytes, close + 1, tail, count)) {
      return null;
    }

    int bucket = HASHER.hashBytesToInt(bytes, open, close - open) & (buckets.length - 1);
    for (Spelling known = buckets[bucket]; known != null; known = known.sameBucket) {
      if (known.event == event
          && known.head.length == close + 1 - start
          && known.tail.length == end - tail
          && known.frames(bytes, start, end)) {
        return known;
      }
    }

    names.holdBytes(SPELLING_BYTES + end - start);
    String written = new String(bytes, open + 1, close - open - 1, UTF_8);
    String groups = new String(bytes, tail, end - tail, UTF_8);
    Spelling spelling =
        new Spelling(
            Arrays.copyOfRange(bytes, start, close + 1),
            Arrays.copyOfRange(bytes, tail, end),
            event,
            event ? names.event(written) : names.timer(written, groups));
    spelling.sameBucket = buckets[bucket];
    buckets[bucket] = spelling;
    return spelling;
  }

  /** Where the numbers end: before the groups, which old versions do not write, and any padding. */
  private static int tailStart(byte[] bytes, int start, int end) {
    int at = trimmed(bytes, start, end);
    if (at > start && bytes[at - 1] == '"') {
      for (int group = at - 1 - GROUP.length; group > start; group--) {
        if (bytes[group + 1] == 'G'
            && Arrays.equals(bytes, group + 1, group + GROUP.length, GROUP, 1, GROUP.length)) {
          return trimmed(bytes, start, group + 1);
        }
      }
    }

    return at;
  }

  private static int trimmed(byte[] bytes, int start, int end) {
    int at = end;
    while (at > start && blank(bytes[at - 1])) {
      at--;
    }

    return at;
  }

  /** Whether the range is exactly this many numbers, each after a blank. */
  private boolean readNumbers(byte[] bytes, int from, int to, int count) {
    int at = from;
    for (int i = 0; i < count; i++) {
      int before = at;
      while (at < to && blank(bytes[at])) {
        at++;
      }

      if (at == before || at == to) {
        return false;
      }

      at = readNumber(bytes, at, to, i);
      if (at < 0) {
        return false;
      }
    }

    return at == to;
  }

  /** Returns where the number ends, or -1 if there is none. */
  private int readNumber(byte[] bytes, int start, int to, int index) {
    long digits = 0;
    int point = -1;
    int at = start;
    for (; at < to; at++) {
      int digit = bytes[at] - '0';
      if (digit >= 0 && digit <= 9) {
        digits = 10 * digits + digit;
      } else if (bytes[at] == '.' && point < 0 && at > start) {
        point = at;
      } else {
        break;
      }
    }

    // Both operands are exact, so the quotient is the correctly rounded value.
    if ((at == to || bytes[at] == ' ') && at - start < TENS.length && digits < 1L << 53) {
      numbers[index] = point < 0 ? (double) digits : (double) digits / TENS[at - point - 1];
      return at;
    }

    return readUnusualNumber(bytes, start, to, index);
  }

  private int readUnusualNumber(byte[] bytes, int start, int to, int index) {
    int end = start;
    while (end < to && !blank(bytes[end])) {
      end++;
    }

    numbers[index] = Numbers.parse(bytes, start, end);
    return !Double.isNaN(numbers[index])
            || notFinite(new String(bytes, start, end - start, US_ASCII))
        ? end
        : -1;
  }

  /** Whether a word is how C prints a value that is no number. */
  static boolean notFinite(String word) {
    return NOT_FINITE.matcher(word).matches();
  }

  private static boolean blank(byte b) {
    return b == ' ' || b == '\t';
  }
}
