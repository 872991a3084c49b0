package io.proflake.format.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.proflake.format.Parsed;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NeighboursTest {
  @Test
  void amongManyLogsOnlyTheOneWithABetterFormBesideItIsHidden() {
    String title = " ** CUDA GPU Kernel Summary (cuda_gpu_kern_sum):\n\n";
    String table = "Time (%),Total Time (ns),Instances,Name\n100.0,9000,CALLS,flux\n";
    Map<String, byte[]> files = new HashMap<>();
    for (int i = 1; i <= 200; i++) {
      files.put(i + ".log", (title + table.replace("CALLS", "" + i)).getBytes(UTF_8));
    }

    files.put("r_cuda_gpu_kern_sum.csv", table.replace("CALLS", "77").getBytes(UTF_8));

    assertThat(Parsed.files(files).jobs())
        .map(job -> job.get("job"))
        .hasSize(200)
        .doesNotContain("dumps/77.log")
        .contains("dumps/76.log", "dumps/r_cuda_gpu_kern_sum.csv");
  }
}
