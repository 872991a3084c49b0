package io.proflake.cli.command;

import io.proflake.Proflake;
import io.proflake.cli.print.Console;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands by which a user changes what the lake says of a job. */
final class DecisionCommands {
  private DecisionCommands() {}

  @Command(
      description = {
        "Mark a slowdown, or a whole incident, as known.",
        "It stays in 'changes' as accepted, and no longer fails --fail-on-regression."
      },
      footer = {
        "  proflake accept plume/2026-02-07",
        "  proflake accept 2026-02-10-slower --reason planned"
      })
  static final class Accept extends LakeAction {
    @Parameters(
        paramLabel = "JOB",
        description = "The first slow job, by a unique part of its name; or an incident's name.")
    String job = "";

    @Option(
        names = "--reason",
        order = 1,
        paramLabel = "TEXT",
        description = "Why it is accepted. 'changes' shows this with it.")
    @Nullable String reason;

    @Mixin MinChangeOption minChange = new MinChangeOption();
    @Mixin OutputOption output = new OutputOption();

    @Override
    int run(Proflake lake, Console console) throws IOException {
      requireLake(lake);
      String name = minChange.applyTo(lake).accept(job, reason);
      output.printDone(
          "Accepted the slowdown " + (name.equals(job) ? "" : "that began with ") + name,
          "accepted",
          name,
          console);
      return ExitCode.DONE;
    }
  }

  @Command(
      description = {
        "Remove a run from the lake, for good.",
        "Its dump is left alone, and no later ingest brings the run back."
      },
      footer = "  proflake forget plume/2026-01-29")
  static final class Forget extends LakeAction {
    @Parameters(paramLabel = "JOB", description = AnalysisCommand.JOB)
    String job = "";

    @Mixin OutputOption output = new OutputOption();

    @Override
    int run(Proflake lake, Console console) throws IOException {
      requireLake(lake);
      String name = lake.forget(job);
      output.printDone("Forgot " + name, "forgotten", name, console);
      return ExitCode.DONE;
    }
  }
}
