package io.proflake.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ChangePointsTest {
  private final Random random = new Random(7);

  @Test
  void findsTheFirstIndexOfANewLevel() {
    assertThat(
            ChangePoints.find(
                new double[] {10.1, 9.9, 10, 10.2, 9.8, 10, 12.1, 11.9, 12, 12.2, 11.8, 12}))
        .containsExactly(6);
  }

  @Test
  void findsStairsAndAReturn() {
    assertThat(ChangePoints.find(noisy(120, i -> i < 30 ? 0 : i < 60 ? 8 : i < 70 ? 16 : 0)))
        .containsExactly(30, 60, 70);
  }

  @Test
  void takesNoSpikeForAStepEvenAtTheEnd() {
    assertThat(ChangePoints.find(noisy(60, i -> i == 0 || i == 20 || i == 21 || i == 59 ? 50 : 0)))
        .isEmpty();
  }

  @Test
  void confirmsATenSigmaStepAfterThreeRunsAndNoSooner() {
    for (int after = 3; after <= 6; after++) {
      assertThat(
              percentOf(
                  300,
                  30 + after,
                  i -> i < 30 ? 0 : 10,
                  series -> Arrays.equals(ChangePoints.find(series), new int[] {30})))
          .isGreaterThan(97);
    }
    assertThat(
            percentOf(
                2000, 32, i -> i < 30 ? 0 : 10, series -> ChangePoints.find(series).length > 0))
        .isLessThan(1);
  }

  @Test
  void alarmsOnUnderOnePercentOfFlatSeries() {
    for (int length : new int[] {10, 30, 90}) {
      assertThat(percentOf(2000, length, i -> 0, series -> ChangePoints.find(series).length > 0))
          .isLessThan(1);
    }
  }

  @Test
  void twoHundredSeriesTogetherAlarmAsSeldomAsOne() {
    long alarms =
        IntStream.range(0, 20 * 200)
            .filter(i -> ChangePoints.find(noisy(90, run -> 0), 200).length > 0)
            .count();
    assertThat(alarms).isLessThanOrEqualTo(1);
  }

  @Test
  void takesASteadyRiseForNoStep() {
    assertThat(ChangePoints.find(IntStream.range(0, 100).asDoubleStream().toArray())).isEmpty();
  }

  @Test
  void countsGapsInItsIndexes() {
    double gap = Double.NaN;
    assertThat(
            ChangePoints.find(
                new double[] {1, 1, gap, 1, 1, 1, Double.POSITIVE_INFINITY, 5, 5, gap, 5}))
        .containsExactly(7);
  }

  @Test
  void findsNothingInTooFewOrEqualValues() {
    assertThat(ChangePoints.find(new double[0])).isEmpty();
    assertThat(ChangePoints.find(new double[] {1, 1, 1, 1, 9, 9, 9})).isEmpty();
    assertThat(ChangePoints.find(new double[50])).isEmpty();
  }

  @Test
  void ignoresRoundingErrorsBesideARealStep() {
    double[] series =
        IntStream.range(0, 90).mapToDouble(i -> i < 30 ? 0.3 : i < 60 ? 0.1 + 0.2 : 7).toArray();
    assertThat(ChangePoints.find(series)).containsExactly(60);
  }

  @Test
  void findsEveryStepOfALongHistory() {
    assertThat(ChangePoints.find(noisy(50_000, i -> i / 10_000 % 2 * 12)))
        .containsExactly(10_000, 20_000, 30_000, 40_000);
  }

  @Test
  void pointsAtTheLatestRunsWhenTheyAreFarSlower() {
    assertThat(ChangePoints.unconfirmed(noisy(30, i -> i < 28 ? 0 : 10), 0)).isEqualTo(28);
    assertThat(ChangePoints.unconfirmed(noisy(30, i -> i < 28 ? 0 : -10), 0)).isEqualTo(-1);
    assertThat(ChangePoints.unconfirmed(noisy(30, i -> i == 28 ? 10 : 0), 0)).isEqualTo(-1);
  }

  @Property(tries = 50, seed = "11")
  void doesNotDependOnTheUnit(@ForAll long seed) {
    random.setSeed(seed);
    double[] series = noisy(80, i -> i < 35 ? 0 : 3);
    for (int exponent : new int[] {-900, 900}) {
      assertThat(
              ChangePoints.find(
                  Arrays.stream(series).map(value -> Math.scalb(value, exponent)).toArray()))
          .isEqualTo(ChangePoints.find(series));
    }
  }

  private double percentOf(
      int tries, int length, IntToDoubleFunction level, Predicate<double[]> test) {
    return 100.0
        * IntStream.range(0, tries).filter(i -> test.test(noisy(length, level))).count()
        / tries;
  }

  private double[] noisy(int length, IntToDoubleFunction level) {
    return IntStream.range(0, length)
        .mapToDouble(i -> 100 + level.applyAsDouble(i) + random.nextGaussian())
        .toArray();
  }
}
