package io.proflake.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class LinesTest {
  @Test
  void anExpectedLineIsTakenAndAnotherIsLeft() throws IOException {
    try (Lines lines = lines("title\r\nsolve 1\r\nwrite 2\r\n", 64)) {
      lines.next();

      assertThat(lines.nextExpecting("solve".getBytes(UTF_8))).isTrue();
      assertThat(lines.nextExpecting("solve".getBytes(UTF_8))).isFalse();
      assertThat(lines.text()).isEqualTo("solve 1");
      assertThat(lines.number()).isEqualTo(2);
    }
  }

  @Property(seed = "1", tries = 500)
  void whatIsExpectedNeverChangesTheLines(
      @ForAll @Chars({'a', 'b', '\r', '\n'}) @StringLength(max = 80) String text,
      @ForAll @Chars({'a', 'b'}) @StringLength(max = 3) String head,
      @ForAll @IntRange(min = 1, max = 24) int bufferBytes)
      throws IOException {
    List<String> found = new ArrayList<>();
    try (Lines lines = lines(text, bufferBytes)) {
      while (lines.nextExpecting(head.getBytes(UTF_8)) || lines.next()) {
        found.add(lines.text());
      }
    }

    assertThat(found).isEqualTo(text.lines().toList());
  }

  private static Lines lines(String text, int bufferBytes) {
    return new Lines(
        new ByteArrayInputStream(text.getBytes(UTF_8)), new byte[bufferBytes], buffer -> {});
  }
}
