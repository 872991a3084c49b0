package io.proflake.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.proflake.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;

/** How a command ended. */
record Result(int code, String out, String err) {
  static final ObjectMapper JSON = new ObjectMapper();

  /** Sums differ in their last digits with the order in which tasks finish. */
  private static final Comparator<JsonNode> CLOSE =
      (a, b) ->
          a.equals(b)
                  || (a.isNumber()
                      && b.isNumber()
                      && Math.abs(a.asDouble() - b.asDouble())
                          <= 1e-9 * Math.abs(a.asDouble()) + 1e-12)
              ? 0
              : 1;

  /** Runs a command in this JVM's warm session, which costs a fraction of a process. */
  static Result here(Object... words) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int code = Main.run(Programs.words(words).toArray(String[]::new), out, err);
    return new Result(code, out.toString(UTF_8), err.toString(UTF_8));
  }

  Result done() {
    assertThat(code).as("the exit code, after:%n%s%n%s", out, err).isZero();
    return this;
  }

  /** The message of a command that failed as it should: with code 1 and no stack trace. */
  String failure() {
    assertThat(code).as("the exit code, after:%n%s%n%s", out, err).isEqualTo(1);
    assertThat(err).doesNotContain("\tat ", "Exception");
    return err;
  }

  /** What {@code --output json} printed. */
  List<JsonNode> rows() throws IOException {
    return JSON.readerFor(JsonNode.class).<JsonNode>readValues(done().out).readAll();
  }

  /** A count from the summary of an ingest or a nightly run. */
  long count(String name) throws IOException {
    return rows().get(0).required(name).asLong();
  }

  void assertSameRowsAs(Result reference) throws IOException {
    List<JsonNode> actual = rows();
    List<JsonNode> expected = reference.rows();
    for (int i = 0; i < Math.min(actual.size(), expected.size()); i++) {
      JsonNode row = actual.get(i);
      assertThat(row.equals(CLOSE, expected.get(i)))
          .as("row %d is%n%s%nand should be%n%s", i, row, expected.get(i))
          .isTrue();
    }

    assertThat(actual.size()).as("the number of rows").isPositive().isEqualTo(expected.size());
  }
}
