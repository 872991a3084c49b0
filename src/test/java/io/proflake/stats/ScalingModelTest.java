package io.proflake.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ScalingModelTest {
  private static final double[] SCALES = {4, 8, 16, 32, 64};

  @Test
  void agreesWithExtraPOnGrowth() {
    ScalingModel model = fit(6.1, 13.9, 34.3, 81.5, 194.9);
    assertThat(model.formula()).isEqualTo("1.882 + 0.502 * p * log2(p)");
    assertThat(model.error()).isCloseTo(1.767491, within(1e-6));
    assertThat(model.at(1024)).isCloseTo(5142.56, within(0.01));
    assertThat(fit(400, 416, 448, 512, 640).formula()).isEqualTo("384 + 4 * p");
  }

  @Test
  void findsAmdahlsLaw() {
    ScalingModel model = fit(100, 52, 28, 16, 10);
    assertThat(model.formula()).isEqualTo("4 + 384 * p^-1");
    assertThat(model.at(1024)).isCloseTo(4.375, within(1e-9));
  }

  @Test
  void findsSharedWorkWithGrowingOverhead() {
    double[] times = Arrays.stream(SCALES).map(p -> 800 / p + 0.5 * Math.sqrt(p)).toArray();
    assertThat(fit(times).formula()).isEqualTo("(800 + 0.5 * p^1.5) / p");
    assertThat(fit(times).at(1024)).isCloseTo(800 / 1024.0 + 16, within(1e-6));
  }

  @Test
  void prefersAConstantToFittingNoise() {
    ScalingModel model = fit(10, 10.1, 9.9, 10.05, 9.95);
    assertThat(model.formula()).isEqualTo("10");
    assertThat(model.error()).isCloseTo(0.600011, within(1e-6));
    assertThat(fit(10, 9.9, 10.1, 10, 10.3).formula()).isEqualTo("10.06");
  }

  @Test
  void seldomTakesLargeNoiseForATrend() {
    Random random = new Random(3);
    long trends =
        IntStream.range(0, 300)
            .filter(
                i ->
                    fit(Arrays.stream(SCALES).map(p -> 10 + random.nextGaussian()).toArray())
                            .factor()
                        != 0)
            .count();
    assertThat(trends).isLessThan(15);
  }

  @Test
  void staysAboveZeroWhereTheBestFitWouldNot() {
    assertThat(fit(100, 80, 60, 40, 20).at(1024)).isBetween(0.1, 20.0);
  }

  @Test
  void needsFiveScales() {
    assertThat(ScalingModel.fit(new double[] {1, 2, 4, 8}, new double[] {8, 4, 2, 1}, 16))
        .isEmpty();
  }

  @Property(tries = 100, seed = "5")
  void neverPredictsANegativeTime(
      @ForAll @Size(5) List<@DoubleRange(min = 0, max = 1000) Double> times) {
    assertThat(fit(times.stream().mapToDouble(Double::doubleValue).toArray()).at(1024))
        .isNotNegative();
  }

  private static ScalingModel fit(double... times) {
    return ScalingModel.fit(SCALES, times, 1024).orElseThrow();
  }
}
