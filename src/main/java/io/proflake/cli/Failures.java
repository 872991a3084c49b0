package io.proflake.cli;

import io.proflake.ProflakeException;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says in a few lines why a command failed. */
final class Failures {
  private Failures() {}

  static void explain(ParameterException mistake, Console console) {
    String command = mistake.getCommandLine().getCommandSpec().qualifiedName();
    String message = String.valueOf(mistake.getMessage());
    if (mistake instanceof UnmatchedArgumentException unmatched) {
      String word = unmatched.getUnmatched().get(0);
      String kind =
          unmatched.isUnknownOption()
              ? "unknown option"
              : command.contains(" ") ? "one argument too many:" : "unknown command";
      List<String> near = unmatched.getSuggestions();
      message =
          kind
              + " '"
              + word
              + "'."
              + (near.isEmpty()
                  ? ""
                  : " Did you mean " + near.get(0).replace("proflake ", "") + "?");
    }

    print(message, console.err());
    console.err().println("See '" + command + " --help'.");
  }

  /** Returns the exit code. */
  static int explain(Throwable failure, boolean verbose, Console console) {
    if (failure instanceof Console.OutputException) {
      if (!"Broken pipe".equals(failure.getMessage())) {
        print("cannot write the results: " + failure.getMessage(), console.err());
      }

      return Exit.FAILED;
    }

    ProflakeException explained = ProflakeException.of(failure);
    print(String.valueOf(explained.getMessage()), console.err());
    if (verbose) {
      failure.printStackTrace(console.err());
    }

    return explained.isUsage() ? Exit.USAGE : Exit.FAILED;
  }

  private static void print(String message, PrintWriter err) {
    String label = "proflake: ";
    for (String line : message.split("\n")) {
      err.println(label + Text.harmless(line));
      label = "";
    }
  }
}
