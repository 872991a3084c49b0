package io.proflake.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The real scripts, in a checkout whose java, mvn and spark-submit only tell how they were called.
 */
class ScriptsTest {
  private static final String JAVA =
      """
      for word; do case $word in -XX:SharedArchiveFile=*) archive=${word#*=} ;; esac; done
      case $* in
        *-Xshare:dump*) echo dumped >>"$HOME/dumps"; [ -z "$DISK_FULL" ] && echo whole >"$archive"; exit ;;
        *-Xshare:on*) grep -q whole "$archive"; exit ;;
        *DumpLoadedClassList*) ;;
        *WorkSize*) echo $SIZE ;;
        *WarmClient*) cat; exit $CLIENT ;;
        *-version) [ "${*%--version}" = "$*" ] && echo "openjdk version \\"$VERSION\\"" >&2 ;;
        --list-modules) echo $MODULES ;;
        *) echo "pid $$ $LC_ALL $SPARK_LOCAL_IP"; printf '%s\\n' "$@"; exit 3 ;;
      esac
      exit 0
      """;
  private static final String MAVEN =
      """
      echo built >>../builds
      [ -z "$BROKEN" ] || { echo "cannot find symbol"; exit 1; }
      touch target/proflake.jar
      printf %s "$PWD/pom.xml" >target/spark.classpath
      """;
  private static final String SPARK_SUBMIT =
      """
      [ "$1" != --version ] || { printf '  /_/   version %s\\nUsing Scala version %s, VM, 17.0.1\\n' $SPARK >&2; exit; }
      echo "$@"
      """;

  private static final String SMALL_WORK = "-XX:TieredStopAtLevel=1";

  @TempDir Path folder;
  private Path checkout;
  private final Map<String, String> environment = new HashMap<>();

  @BeforeEach
  void makeACheckout() throws IOException {
    checkout = folder.toRealPath().resolve("my checkout");
    Files.createDirectories(checkout.resolve("src/main"));
    Files.createDirectories(checkout.resolve("scripts/launcher"));
    Files.createFile(checkout.resolve("pom.xml"));
    for (String script :
        List.of(
            "scripts/proflake",
            "scripts/submit",
            "scripts/launcher/class-archive.sh",
            "scripts/launcher/warm-session.sh")) {
      Files.copy(Path.of(script), checkout.resolve(script), StandardCopyOption.COPY_ATTRIBUTES);
    }

    Files.createDirectories(folder.resolve("bin"));
    for (var tool : Map.of("java", JAVA, "mvn", MAVEN, "spark-submit", SPARK_SUBMIT).entrySet()) {
      Path file =
          Files.writeString(
              folder.resolve("bin").resolve(tool.getKey()), "#!/bin/sh\n" + tool.getValue());
      assertThat(file.toFile().setExecutable(true)).isTrue();
    }

    Files.createSymbolicLink(
        folder.resolve("bin/proflake"), Path.of("../my checkout/scripts/proflake"));
    Files.createSymbolicLink(folder.resolve("bin/submit"), checkout.resolve("scripts/submit"));
    environment.putAll(
        Map.of(
            "PATH",
            folder.resolve("bin") + ":/usr/bin:/bin",
            "VERSION",
            "17.0.9",
            "MODULES",
            "jdk.compiler@17"));
  }

  private Process start(String script, String... args) throws IOException {
    List<String> command =
        new ArrayList<>(List.of(folder.resolve("bin").resolve(script).toString()));
    command.addAll(List.of(args));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder.start();
  }

  private static Ran end(Process process) throws Exception {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Ran(process.waitFor(), out, err);
  }

  @Test
  void theLauncherBecomesJavaWithTheArgumentsUntouched() throws Exception {
    environment.putAll(
        Map.of(
            "PROFLAKE_HEAP",
            "3g",
            "PROFLAKE_JAVA_OPTS",
            "-Da=1 -Db=*",
            "PROFLAKE_CLASSPATH",
            "my.jar"));
    Process process = start("proflake", "sql", "select  *", "");

    Ran ran = end(process);

    assertThat(ran.code()).isEqualTo(3);
    assertThat(ran.out())
        .startsWith("pid " + process.pid() + " C.UTF-8 127.0.0.1\n")
        .contains(
            "\n-Xmx3g\n", ":my.jar\n", "\n-Da=1\n-Db=*\n", "\n@" + checkout + "/conf/jvm.options\n")
        .endsWith("\nio.proflake.cli.Main\nsql\nselect  *\n\n");
  }

  @Test
  void threeAtOnceBuildOnceAndAChangedSourceBuildsAgain() throws Exception {
    for (Process process :
        List.of(start("proflake", "jobs"), start("proflake", "jobs"), start("proflake", "jobs"))) {
      assertThat(end(process).code()).isEqualTo(3);
    }

    assertThat(end(start("proflake", "jobs")).err()).isEmpty();
    assertThat(folder.resolve("builds")).hasContent("built");

    Files.setLastModifiedTime(
        Files.createFile(checkout.resolve("src/main/New.java")),
        FileTime.from(Instant.now().plusSeconds(5)));
    assertThat(end(start("proflake", "jobs")).err()).startsWith("proflake: building ");
    assertThat(folder.resolve("builds")).hasContent("built\nbuilt");
  }

  @Test
  void onlySmallWorkGoesWithoutTheOptimisingCompiler() throws Exception {
    environment.put("SIZE", "small");
    assertThat(end(start("proflake", "jobs")).out()).contains(SMALL_WORK);

    environment.put("PROFLAKE_WORK", "large");
    assertThat(end(start("proflake", "jobs")).out()).doesNotContain(SMALL_WORK);

    environment.remove("PROFLAKE_WORK");
    environment.put("SIZE", "large");
    assertThat(end(start("proflake", "jobs")).out()).doesNotContain(SMALL_WORK);
  }

  @Test
  void theClassArchiveIsMadeOnceAndAgainIfDamaged() throws Exception {
    Path cache = giveAHome();
    assertThat(end(start("proflake", "jobs")).out()).doesNotContain("SharedArchiveFile");
    Path archive = awaitOnly(cache, ".jsa");

    Files.delete(checkout.resolve("target/proflake.jar"));
    assertThat(end(start("proflake", "jobs")).out()).contains("SharedArchiveFile=" + archive);
    assertThat(folder.resolve("dumps")).hasContent("dumped");

    Files.writeString(archive, "damaged");
    Ran ran = end(start("proflake", "jobs"));
    assertThat(ran.out()).doesNotContain("SharedArchiveFile");
    assertThat(ran.err()).isEmpty();
    assertThat(awaitOnly(cache, ".jsa")).hasContent("whole");
  }

  @Test
  void aFailureToMakeTheArchiveIsNotRepeatedByEachCommand() throws Exception {
    Path cache = giveAHome();
    environment.put("DISK_FULL", "yes");
    end(start("proflake", "jobs"));
    Path attempt = awaitOnly(cache, ".attempt");
    await(() -> Files.exists(folder.resolve("dumps")) && attempt.toFile().list().length == 0);

    environment.remove("DISK_FULL");
    Files.setLastModifiedTime(attempt, FileTime.from(Instant.now().minusSeconds(3600)));
    FileTime failed = Files.getLastModifiedTime(attempt);
    assertThat(end(start("proflake", "jobs")).code()).isEqualTo(3);
    assertThat(attempt).isEmptyDirectory();
    assertThat(Files.getLastModifiedTime(attempt)).isEqualTo(failed);

    Files.setLastModifiedTime(attempt, FileTime.from(Instant.now().minusSeconds(25 * 3600)));
    end(start("proflake", "jobs"));
    assertThat(awaitOnly(cache, ".jsa")).hasContent("whole");
    assertThat(folder.resolve("dumps")).hasContent("dumped\ndumped");
  }

  /** Returns the cache folder in it. */
  private Path giveAHome() throws IOException {
    environment.put("HOME", folder.toString());
    Files.createDirectory(checkout.resolve("examples"));
    return folder.resolve(".cache/proflake");
  }

  private static Path awaitOnly(Path cache, String ending) throws InterruptedException {
    await(() -> String.join(" ", cache.toFile().list()).matches("\\S+" + ending));
    return cache.resolve(cache.toFile().list()[0]);
  }

  private static void await(BooleanSupplier condition) throws InterruptedException {
    Instant deadline = Instant.now().plusSeconds(120);
    while (!condition.getAsBoolean()) {
      assertThat(Instant.now())
          .as("the time, while awaiting the background job")
          .isBefore(deadline);
      Thread.sleep(20);
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 68, 4, typed", "1, 1, 3, typedpid", "0, 4, 3, pid", "'', 4, 3, pid"})
  void aCommandRunsColdUnlessAWarmSessionIsWantedAndAnswers(
      String warm, String clientCode, int code, String output) throws Exception {
    environment.putAll(Map.of("PROFLAKE_WARM", warm, "CLIENT", clientCode));
    Process process = start("proflake", "jobs");
    if (warm.equals("1")) {
      process.getOutputStream().write("typed".getBytes(UTF_8));
    }
    process.getOutputStream().close();

    Ran ran = end(process);

    assertThat(ran.code()).isEqualTo(code);
    assertThat(ran.out().split(" ")[0]).isEqualTo(output);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "JAVA_HOME | /no/where | JAVA_HOME is /no/where, which has no bin/java",
        "VERSION | 1.8.0_402 | is Java 1.8.0_402, and Spark 3.5 needs 17 to 22",
        "VERSION | 25 | is Java 25, and Spark 3.5 needs 17 to 22",
        "PROFLAKE_WARM | yes | Set it to 1 or 0",
        "PROFLAKE_WORK | tiny | Set it to small, medium or large",
        "MODULES | java.base | is only a JRE, and building needs a JDK"
      })
  void anUnusableJavaOrSettingGetsOneLine(String variable, String value, String message)
      throws Exception {
    environment.put(variable, value);

    Ran ran = end(start("proflake", "jobs"));

    assertThat(ran.code()).isEqualTo(1);
    assertThat(ran.err()).contains(message).hasLineCount(1);
  }

  @Test
  void aFailedBuildShowsMavensMessagesAndRunsNothing() throws Exception {
    environment.put("BROKEN", "yes");

    Ran ran = end(start("proflake", "jobs"));

    assertThat(ran.code()).isEqualTo(1);
    assertThat(ran.out()).isEmpty();
    assertThat(ran.err()).containsSubsequence("cannot find symbol", "the build failed");
  }

  @ParameterizedTest
  @CsvSource({
    "3.5.6 2.12.18, delta-spark_2.12:3.3.3",
    "4.0.1 2.13.16, delta-spark_4.0_2.13:4.4.1",
    "4.1.2 2.13.17, delta-spark_4.1_2.13:4.4.1"
  })
  void submitAddsTheDeltaThatFitsToTheUsersPackages(String spark, String delta) throws Exception {
    environment.put("SPARK", spark);

    Ran ran =
        end(
            start(
                "submit", "--master", "local", "--packages", "a:b:1", "--", "jobs", "--lake", "x"));

    assertThat(ran.out())
        .endsWith(
            "--packages a:b:1,io.delta:"
                + delta
                + " --master local "
                + checkout
                + "/target/proflake.jar jobs --lake x\n");
  }

  @Test
  void submitRefusesASparkForWhichItKnowsNoDelta() throws Exception {
    environment.put("SPARK", "4.3.0 2.13.18");

    Ran ran = end(start("submit", "jobs"));

    assertThat(ran.code()).isEqualTo(1);
    assertThat(ran.err())
        .contains("no Delta Lake release is known for Spark 4.3.0", "PROFLAKE_DELTA");
  }
}
