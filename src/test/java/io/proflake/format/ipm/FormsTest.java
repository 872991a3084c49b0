package io.proflake.format.ipm;

import static org.assertj.core.api.Assertions.assertThat;

import io.proflake.format.Parsed;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FormsTest {
  private static final String PAGE = "wave_2_ipm_8841/index.html";

  @Test
  void threeFormsInThreeTimeZonesAreOneJobFromTheLog() {
    assertThat(
            Parsed.files(
                    Map.of("a.xml", Samples.LOG, "job.out", Samples.BANNER, PAGE, Samples.REPORT))
                .job())
        .containsEntry("detail", "ranks");
  }

  @Test
  void aBannerHidesTheReportBelowIt() {
    assertThat(
            Parsed.files(Map.of("job.out", Samples.BANNER, PAGE, Samples.REPORT))
                .job()
                .get("source"))
        .asString()
        .endsWith("job.out");
  }

  @Test
  void aFullBannerHidesATerseOne() {
    String terse = Samples.BANNER.replaceAll("(?m)^# +(\\[time|MPI_|fwrite).*\n", "");
    assertThat(Parsed.files(Map.of("a.out", terse, "b.out", Samples.BANNER)).job().get("source"))
        .asString()
        .endsWith("b.out");
  }

  @Test
  void anotherRunsBannerBesideALogStaysAJob() {
    for (String other :
        List.of(
            Samples.BANNER.replace("06:00:00", "06:00:40"),
            Samples.BANNER.replace("Wed Mar 04", "Thu Mar 05"),
            Samples.BANNER.replace("2 on 2", "4 on 2"),
            Samples.BANNER.replace("./wave", "./waves"),
            Samples.BANNER.replace("t<9", "t<8"),
            Samples.BANNER.replace("13.00", "14.00"))) {
      assertThat(Parsed.files(Map.of("a.xml", Samples.LOG, "job.out", other)).jobs())
          .as(other)
          .hasSize(2);
    }
  }

  @Test
  void formsInDifferentFoldersAreNotJoined() {
    assertThat(Parsed.files(Map.of("a/a.xml", Samples.LOG, "b/job.out", Samples.BANNER)).jobs())
        .hasSize(2);
  }

  @Test
  void anotherProfilersRunHidesNothing() {
    Map<String, String> marks = Map.of("format", "ipm", "ranks", "2", "start", "900");
    assertThat(new IpmFormat().sameRun(marks, marks)).isTrue();
    assertThat(
            new IpmFormat().sameRun(marks, Map.of("format", "tau", "ranks", "2", "start", "900")))
        .isFalse();
  }
}
