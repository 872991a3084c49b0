package io.proflake.bench;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a made-up IPM log. As in real ones, nearly all of it is each rank's table of messages. */
final class IpmWriter {
  /** MPI_Send and the time outside it. */
  static final int TIMERS = 2;

  static final int MESSAGES_PER_RANK = 1000;
  private static final String TASK =
      """
      <task ipm_version="2.0.6" cookie="nocookie" mpi_rank="%d" mpi_size="%d" stamp_init="1772600400.250000" >
      <job nhosts="512" ntasks="%2$d" code="unknown" >1</job>
      <host mach_name="x86_64" >node%d</host>
      <perf wtime="1.00000e+02" mtime="1.00000e+01" omp_num_threads="1"></perf>
      <cmdline realpath="/made-up/bin/wide" >./wide </cmdline>
      <regions n="1" >
      <region label="ipm_noregion" nexits="1" wtime="1.00000e+02" mtime="1.00000e+01" id="1">
      <func name="MPI_Send" count="10000" bytes="0.0000e+00" > 1.0000e+01 </func>
      </region>
      </regions>
      <hash nkey="1000" >
      """;

  private IpmWriter() {}

  static void write(int ranks, Path file) throws IOException {
    Files.createDirectories(file.getParent());
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("<?xml version=\"1.0\" encoding=\"iso-8859-1\"?>\n<ipm_job_profile>\n");
      for (int rank = 0; rank < ranks; rank++) {
        out.write(Result.text(TASK, rank, ranks, rank / 32));
        for (int i = 1; i <= MESSAGES_PER_RANK; i++) {
          out.write(
              "<hent key=\"0A0000000000\" call=\"MPI_Send\" bytes=\""
                  + 64 * i
                  + "\" orank=\""
                  + (rank + i) % ranks
                  + "\" region=\"0\" count=\"10\" >1.0000e-02 5.0000e-04 2.0000e-03</hent>\n");
        }

        out.write("</hash>\n</task>\n");
      }

      out.write("</ipm_job_profile>\n");
    }
  }
}
