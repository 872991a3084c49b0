package io.proflake.format.maqao;

import io.proflake.format.DumpException;
import io.proflake.format.DumpFile;
import io.proflake.format.Head;
import io.proflake.format.Html;
import io.proflake.format.Reading;
import io.proflake.format.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** ONE View's Functions and Loops page: a job for each of its runs. */
final class FunctionsPage {
  private static final Pattern TITLE =
      Pattern.compile("<title>\\s*OV - [^<]*Functions and Loops\\s*</title>");
  private static final Pattern PROCESSES = Pattern.compile("Number processes: (\\d+)");

  private FunctionsPage() {}

  static boolean recognises(Head head) {
    return head.startsWith("<") && TITLE.matcher(head.text()).find();
  }

  static void read(DumpFile file, @Nullable DumpFile indexFile, Reading reading)
      throws IOException {
    Html page = Html.read(file, reading);
    if (!page.whole()) {
      throw new DumpException(
          0,
          "MAQAO's page ends before </html>, so functions may be missing. Copy it again, or bring "
              + ExperimentFolder.FUNCTIONS);
    }

    FunctionTable table = FunctionTable.find(page.document());
    List<String> names = table.runNames();
    List<FunctionProfile> profiles = new ArrayList<>();
    for (int number = 0; number < names.size(); number++) {
      profiles.add(table.profile(number));
    }

    if (profiles.stream().allMatch(FunctionProfile::isEmpty)) {
      throw new DumpException(
          0, "MAQAO's page lists no function. The run may be too short to sample: run it longer");
    }

    Map<String, String> asked = processesAsked(page);
    IndexPage index = indexFile == null ? null : IndexPage.read(indexFile, reading);
    for (int number = 0; number < names.size(); number++) {
      String name = names.get(number);
      FunctionProfile profile = profiles.get(number);
      Run run = reading.run().own(file).own(number + " " + name);
      Facts facts = new Facts();
      if (index != null) {
        index.describe(run, number, facts);
      }

      facts.put(Facts.RUN_NAME, name);
      facts.put(Facts.THREADS, profile.mostThreads());
      facts.put(Facts.PROCESSES, asked.getOrDefault(name, asked.get(names.get(0))));
      facts.write(run, number, names.size());
      profile.write(run.rows());
      if (profile.isEmpty()) {
        run.partial(file, 0, "the run " + name + " has no samples. Did it fail to start?");
      }

      run.keep();
    }
  }

  /**
   * The number of processes that each run was configured with, which may differ from what ran. The
   * page lists a later run's setting only if it changed.
   */
  private static Map<String, String> processesAsked(Html page) {
    Map<String, String> asked = new HashMap<>();
    for (Element label : page.document().getElementsByTag("th")) {
      Element settings = label.nextElementSibling();
      if (settings != null && label.ownText().startsWith("Run ")) {
        // Each element is matched on its own, since the joined text would run one number into the
        // next.
        for (Element setting : settings.getAllElements()) {
          Matcher processes = PROCESSES.matcher(setting.ownText());
          if (processes.find()) {
            asked.putIfAbsent(label.ownText().substring("Run ".length()), processes.group(1));
          }
        }
      }
    }

    return asked;
  }
}
