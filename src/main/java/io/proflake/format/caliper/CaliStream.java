package io.proflake.format.caliper;

import io.proflake.format.DumpException;
import io.proflake.format.Lines;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a native stream, one record a line. */
final class CaliStream {
  static final String RECORD = "__rec=";

  private final ProfileCollector profile;
  private final Nodes nodes;
  private final Measurement measurement = new Measurement();

  /**
   * The node on the line before. Caliper writes a node just before the record that first uses it.
   */
  private Nodes.@Nullable Node justWritten;

  private @Nullable String firstId;
  private boolean hasGlobals;

  CaliStream(ProfileCollector profile) {
    this.profile = profile;
    this.nodes = new Nodes(profile);
  }

  /** Reads a file that is one stream. What a job printed after the stream is passed over. */
  void read(Lines lines) throws IOException {
    while (lines.next()) {
      String text = lines.text().strip();
      if (!hasGlobals || text.startsWith(RECORD)) {
        line(text, lines.number(), lines.terminated());
      }
    }

    end(lines.number());
  }

  void line(String text, long number, boolean terminated) throws DumpException {
    if (terminated) {
      record(text, number);
    } else if (!lastRecord(text, number)) {
      profile.cutAt(number, "the stream ends in the middle of a record");
    }
  }

  void end(long lastLine) {
    if (!hasGlobals) {
      profile.cutAt(lastLine, "the stream ends without its globals record");
    }
  }

  /** Whether this record begins another stream, which numbers its nodes afresh. */
  boolean endsBefore(String text, long number) throws DumpException {
    if (!text.startsWith(RECORD + "node,")) {
      return false;
    }

    CaliLine line = new CaliLine(text, number);
    return nodes.has(line) && (hasGlobals || line.text("id").equals(firstId));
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

  /** A globals record that was cut has lost its last reference, to the node just written. */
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
      case "node" -> {
        justWritten = nodes.add(line);
        firstId = firstId == null ? line.text("id") : firstId;
      }
      case "ctx" -> measure(line);
      case "globals" -> {
        expand(
            line,
            (attribute, value) -> {
              if (!attribute.hidden()) {
                profile.globals().put(attribute.name(), value, number);
              }
            });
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
          } else if (attribute.metric() != null) {
            measurement.set(attribute.metric(), value);
          }
        });
    profile.add(measurement);
  }

  private interface Values {
    void add(Nodes.Attribute attribute, String value) throws DumpException;
  }

  /** Gives a record's values: the direct ones, then each chain from its leaf. */
  private void expand(CaliLine line, Values out) throws DumpException {
    List<String> attributes = line.list("attr");
    List<String> data = line.list("data");
    if (attributes.size() != data.size()) {
      throw Measurement.damaged(
          line.number(), attributes.size() + " values for its attributes, found " + data.size());
    }

    for (int i = 0; i < data.size(); i++) {
      out.add(nodes.attribute(attributes.get(i), line), data.get(i));
    }

    for (String ref : line.list("ref")) {
      for (Nodes.Node node = nodes.node(ref, line); node != null; node = node.parent) {
        if (node.attribute != null) {
          out.add(node.attribute, node.value);
        }
      }
    }
  }
}
