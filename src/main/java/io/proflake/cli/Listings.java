package io.proflake.cli;

import io.proflake.Proflake;
import java.io.IOException;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The commands that list what the lake holds. */
final class Listings {
  private Listings() {}

  @Command(
      description = {
        "List the runs, the latest last.",
        "csv and json have every column of the table jobs."
      },
      footer = "  proflake jobs | grep plume")
  static final class Jobs extends LakeAction {
    @Mixin Output output = new Output();

    @Override
    int run(Proflake lake, Console console) throws IOException {
      Dataset<Row> jobs = lake.jobs();
      Sheet sheet =
          Frames.sheet(
              output.isForPeople()
                  ? jobs.select("job", "format", "app", "run_at", "wall_time", "ranks", "status")
                  : jobs);
      boolean none = !sheet.rows().hasNext();
      if (!none || !output.isForPeople()) {
        output.print(sheet, console);
      }

      if (none) {
        console.note(lake.exists() ? "The lake has no jobs." : noLake());
      }

      return Exit.DONE;
    }
  }

  @Command(
      description = {
        "List what could not be read, and why.",
        "A refused dump gave no job; a warning is about a job that did land, or a run that left no report."
      },
      footer = "  proflake problems --output csv > problems.csv")
  static final class Problems extends LakeAction {
    @Mixin Output output = new Output();

    @Override
    int run(Proflake lake, Console console) throws IOException {
      Sheet sheet = Frames.sheet(lake.problems());
      boolean none = !sheet.rows().hasNext();
      if (!output.isForPeople()) {
        output.print(sheet, console);
      }

      while (sheet.rows().hasNext()) {
        Map<String, @Nullable Object> problem = sheet.next();
        console.paragraph(problem.get("severity") + "  ", Places.problem(problem));
      }

      if (none) {
        console.note(lake.exists() ? "No problems." : noLake());
      }

      return Exit.DONE;
    }
  }
}
