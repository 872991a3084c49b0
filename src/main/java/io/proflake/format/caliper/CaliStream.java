package io.proflake.format.caliper;

import io.proflake.format.DumpException;
import io.proflake.format.Lines;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a native stream, one record a line. */
final class CaliStream {
  static final String RECORD = "__rec=";

  private final Profile profile;
  private final Nodes nodes;
  private final Measurement measurement = new Measurement();

  /** The node of the line before, which was written because the next record uses it. */
  private Nodes.@Nullable Node justWritten;

  private boolean hasGlobals;

  CaliStream(Profile profile) {
    this.profile = profile;
    this.nodes = new Nodes(profile);
  }

  void read(Lines lines) throws IOException {
    while (lines.next()) {
      String text = lines.text().strip();
      if (lines.terminated()) {
        record(text, lines.number());
      } else if (!lastRecord(text, lines.number())) {
        profile.cutAt(lines.number(), "the stream ends in the middle of a record");
      }
    }

    if (!hasGlobals) {
      profile.cutAt(lines.number(), "the stream ends without its globals record");
    }
  }

  /** Takes a line with no line end, unless it shows that it was cut. */
  private boolean lastRecord(String text, long number) {
    try {
      CaliLine line = new CaliLine(text, number);
      boolean globals = line.text("__rec").equals("globals");
      if (!text.isEmpty() && !(globals ? isWhole(line) : hasGlobals)) {
        return false;
      }

      record(text, number);
      return true;
    } catch (DumpException e) {
      return false;
    }
  }

  private boolean isWhole(CaliLine globals) throws DumpException {
    boolean whole = justWritten == null;
    for (String key : List.of("ref", "attr")) {
      for (String id : globals.list(key)) {
        whole |= nodes.node(id, globals).equals(justWritten);
      }
    }

    return whole;
  }

  private void record(String text, long number) throws DumpException {
    if (text.isEmpty()) {
      return;
    } else if (!text.startsWith(RECORD)) {
      throw Measurement.damaged(number, "a record that starts with " + RECORD);
    }

    CaliLine line = new CaliLine(text, number);
    justWritten = null;
    switch (line.text("__rec")) {
      case "node" -> justWritten = nodes.add(line);
      case "ctx" -> measure(line);
      case "globals" -> {
        expand(line, (attribute, value) -> profile.globals().put(attribute.name(), value, number));
        hasGlobals = true;
      }
      default -> {}
    }
  }

  private void measure(CaliLine line) throws DumpException {
    measurement.reset(line.number());
    for (String ref : line.list("ref")) {
      measurement.path(nodes.extend(measurement.path(), nodes.node(ref, line), line.number()));
    }

    expand(
        line,
        (attribute, value) -> {
          if (attribute.field() != null) {
            measurement.set(attribute.field(), value);
          }
        });
    profile.add(measurement);
  }

  private interface Values {
    void add(Nodes.Attribute attribute, String value) throws DumpException;
  }

  /**
   * Gives a record's values that are not hidden: the direct ones, then each chain from its leaf.
   */
  private void expand(CaliLine line, Values out) throws DumpException {
    List<String> attributes = line.list("attr");
    List<String> data = line.list("data");
    if (attributes.size() != data.size()) {
      throw Measurement.damaged(
          line.number(), attributes.size() + " values for its attributes, found " + data.size());
    }

    for (int i = 0; i < data.size(); i++) {
      Nodes.Attribute attribute = nodes.attribute(attributes.get(i), line);
      if (!attribute.hidden()) {
        out.add(attribute, data.get(i));
      }
    }

    for (String ref : line.list("ref")) {
      for (Nodes.Node node = nodes.node(ref, line); node != null; node = node.parent) {
        if (node.attribute != null && !node.attribute.hidden()) {
          out.add(node.attribute, node.value);
        }
      }
    }
  }
}
