package io.proflake.format;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WordsTest {
  @Test
  void splitsOnAnyRunOfBlanks() {
    assertThat(Words.split("  a\t\tb,c \u00a0d ")).containsExactly("a", "b,c", "d");
    assertThat(Words.split(" \t")).isEmpty();
    assertThat(Words.squeeze(" a \t b")).isEqualTo("a b");
  }

  @Test
  void findsWhatFollowsALabel() {
    assertThat(Words.after("@ Version :  3.5 ", "Version :")).isEqualTo("3.5");
    assertThat(Words.after("Version", "Version :")).isNull();
  }

  @Test
  void aRuleIsThreeOrMoreOfOneCharacter() {
    assertThat(Words.isRule(" ----- ", '-')).isTrue();
    assertThat(Words.isRule("--", '-')).isFalse();
    assertThat(Words.isRule("--- x ---", '-')).isFalse();
  }
}
