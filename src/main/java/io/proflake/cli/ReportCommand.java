package io.proflake.cli;

import io.proflake.Proflake;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = {"Write the HTML report.", "It opens from disk, with no server or network."},
    footer = "  proflake report public/performance")
final class ReportCommand extends LakeAction {
  @Parameters(
      paramLabel = "DIR",
      description = "A new or empty folder, or an earlier report to replace.")
  String folder = "";

  @Mixin MinChange minChange = new MinChange();

  @Override
  int run(Proflake lake, Console console) throws IOException {
    requireLake(lake);
    console.progress().show("writing the report");
    console.line("Report: " + Places.path(minChange.applyTo(lake).report(folder)));
    return Exit.DONE;
  }
}
