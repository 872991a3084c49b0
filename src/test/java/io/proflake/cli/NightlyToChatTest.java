package io.proflake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs conf/nightly-to-chat.sh with stand-ins for the programs that it calls. */
class NightlyToChatTest {
  private static final String WEBHOOK = "https://chat.example.org/hooks/made-up-secret";

  @TempDir Path home;

  @BeforeEach
  void install() throws IOException {
    Files.createDirectories(home.resolve("accounting"));
    Files.createDirectories(home.resolve("bin"));
    Files.writeString(home.resolve(".proflake-webhook"), WEBHOOK + "\n");
    Files.writeString(
        home.resolve("script"),
        Files.readString(Path.of("conf/nightly-to-chat.sh"))
            .replace("/projects/perf", "$HOME")
            .replace("/opt/proflake", "$HOME"));
    program("sacct", "echo listing");
    program("proflake", "echo slower");
    program("mail", "cat >mailed");
    program("jq", "cat");
    program("curl", "echo \"$@\" >arguments; cat >posted; cat <&3 >config");
  }

  @Test
  void theWebhookIsInNoCommandLine() throws Exception {
    assertThat(run()).isZero();
    assertThat(home.resolve("posted")).hasContent("slower");
    assertThat(home.resolve("config")).hasContent("url = " + WEBHOOK);
    assertThat(home.resolve("arguments")).content().doesNotContain(WEBHOOK);
  }

  @Test
  void theNightGoesOnIfSlurmFails() throws Exception {
    program("sacct", "echo half a listing; exit 1");

    assertThat(run()).isOne();
    assertThat(home.resolve("mailed")).hasContent("slower");
    assertThat(home.resolve("accounting")).isEmptyDirectory();
  }

  @Test
  void aQuietNightSendsNothing() throws Exception {
    program("proflake", "true");

    assertThat(run()).isZero();
    assertThat(home.resolve("mailed")).doesNotExist();
    assertThat(home.resolve("posted")).doesNotExist();
  }

  private void program(String name, String body) throws IOException {
    Path file = Files.writeString(home.resolve("bin/" + name), "#!/bin/sh\n" + body + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
  }

  private int run() throws IOException, InterruptedException {
    ProcessBuilder shell = new ProcessBuilder("sh", "script").directory(home.toFile());
    shell.environment().put("HOME", home.toString());
    shell.environment().put("PATH", home.resolve("bin") + ":" + System.getenv("PATH"));
    return shell.start().waitFor();
  }
}
