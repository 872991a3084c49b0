package io.proflake.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SpanTest {
  @Test
  void runsThatAlternateBetweenTheLevelsAllLieWithinIt() {
    assertThat(span(22, 25, Set.of(20, 21, 23))).isEqualTo(new Span(20, 25));
  }

  @Test
  void aLoneSpikeShortlyBeforeAClearStepDoesNotWidenIt() {
    assertThat(span(25, 25, Set.of(21))).isEqualTo(new Span(25, 25));
  }

  /** Of a history that is slow in these spikes, and in every run from one on. */
  private static Span span(int reported, int slowFrom, Set<Integer> spikes) {
    double[] times =
        IntStream.range(0, 50)
            .mapToDouble(run -> run >= slowFrom || spikes.contains(run) ? 120 : 100)
            .toArray();
    return Span.of(Shift.step(0, reported, times.length), times);
  }
}
