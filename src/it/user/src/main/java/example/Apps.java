package example;

import io.proflake.Dumps;
import io.proflake.Proflake;

/** Prints the program behind each run in a folder. */
public final class Apps {
  private Apps() {}

  public static void main(String[] args) {
    Proflake.peek(Dumps.at(args[0])).jobs().forEach(job -> System.out.println(job.get("app")));
  }
}
