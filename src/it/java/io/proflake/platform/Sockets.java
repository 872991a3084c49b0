package io.proflake.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Where a test's own processes listen, from Linux's /proc. */
final class Sockets {
  private static final String LISTENING = "0A";

  /** 127.0.0.1, the same within IPv6, and ::1, as the kernel prints them. */
  private static final String LOOPBACK = "(0100007F|0{16}FFFF00000100007F|0{24}01000000):.*";

  private Sockets() {}

  static void assertOnlyLoopback(List<ProcessHandle> processes) throws IOException {
    Set<String> open = new HashSet<>();
    for (ProcessHandle process : processes) {
      for (File descriptor :
          Objects.requireNonNullElse(
              new File("/proc/" + process.pid() + "/fd").listFiles(), new File[0])) {
        open.add(target(descriptor.toPath()));
      }
    }

    List<String> addresses = new ArrayList<>();
    for (Path table : List.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6"))) {
      for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
        String[] fields = line.strip().split("\\s+");
        if (fields[3].equals(LISTENING) && open.contains("socket:[" + fields[9] + "]")) {
          addresses.add(fields[1]);
        }
      }
    }

    assertThat(addresses).isNotEmpty().allSatisfy(address -> assertThat(address).matches(LOOPBACK));
  }

  private static String target(Path descriptor) throws IOException {
    try {
      return Files.readSymbolicLink(descriptor).toString();
    } catch (NoSuchFileException closedMeanwhile) {
      return "";
    }
  }
}
