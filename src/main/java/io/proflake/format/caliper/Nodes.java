package io.proflake.format.caliper;

import io.proflake.format.CallTree;
import io.proflake.format.DumpException;
import io.proflake.format.Limits;
import io.proflake.format.Numbers;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A stream's nodes: each gives an attribute a value, or defines an attribute, below a parent. */
final class Nodes {
  private static final int BUILT_IN = 12;
  private static final int NAME = 8;
  private static final int PROPERTIES = 10;
  private static final int HIDDEN = 128;
  private static final int NESTED = 256;
  private static final int AGGREGATABLE = 2048;

  /** What a node with {@code attr=8} defines. */
  record Attribute(
      String name,
      boolean nested,
      boolean hidden,
      @Nullable KnownAttribute field,
      @Nullable CounterAttribute metric) {}

  static final class Node {
    private final long attributeId;
    final @Nullable Attribute attribute;
    final String value;
    final @Nullable Node parent;
    private final int depth;
    private @Nullable Attribute defines;

    /** The path that this chain gives, if it is a record's first. */
    private int path = CallTree.TOP;

    private Node(
        long attributeId, @Nullable Attribute attribute, String value, @Nullable Node parent) {
      this.attributeId = attributeId;
      this.attribute = attribute;
      this.value = value;
      this.parent = parent;
      this.depth = parent == null ? 1 : parent.depth + 1;
    }

    private boolean nested() {
      return attribute != null && attribute.nested() && !attribute.hidden();
    }
  }

  private final Map<Long, Node> byId = new HashMap<>();
  private final ProfileCollector profile;
  private long valueBytes;

  Nodes(ProfileCollector profile) {
    this.profile = profile;
    for (long id = 0; id < BUILT_IN; id++) {
      Node node = new Node(-1, null, "", null);
      node.defines = new Attribute("", false, true, null, null);
      byId.put(id, node);
    }
  }

  /** Adds the node of a {@code __rec=node} line. */
  Node add(CaliLine line) throws DumpException {
    long id = line.id(line.text("id"));
    String attribute = line.text("attr");
    Node parent = line.list("parent").isEmpty() ? null : node(line.text("parent"), line);
    Node node = new Node(line.id(attribute), attribute(attribute, line), line.text("data"), parent);
    Node old = byId.putIfAbsent(id, node);
    if (old != null) {
      boolean same =
          old.attributeId == node.attributeId
              && old.value.equals(node.value)
              && Objects.equals(old.parent, parent);
      if (same || id < BUILT_IN) {
        return old;
      }

      throw new DumpException(
          line.number(),
          "node " + id + " is defined again, as if two streams were joined. Keep one run a file");
    }

    valueBytes += node.value.length();
    Limits.NAME_BYTES.check(valueBytes, line.number());
    Limits.ENTRIES.check(byId.size(), line.number());
    Limits.DEPTH.check(node.depth, line.number());
    node.path = parent == null ? CallTree.TOP : parent.path;
    if (node.attributeId == NAME) {
      node.defines = define(node);
    } else if (node.nested()) {
      node.path = profile.region(node.path, node.value, line.number());
    }

    return node;
  }

  /** Whether a node has the id of this {@code __rec=node} line already. */
  boolean has(CaliLine line) throws DumpException {
    long id = line.id(line.text("id"));
    return id >= BUILT_IN && byId.containsKey(id);
  }

  Node node(String id, CaliLine line) throws DumpException {
    Node node = byId.get(line.id(id));
    if (node == null) {
      throw Measurement.damaged(line.number(), "node " + id + " to be defined before this line");
    }

    return node;
  }

  Attribute attribute(String id, CaliLine line) throws DumpException {
    Attribute attribute = node(id, line).defines;
    if (attribute == null) {
      throw Measurement.damaged(line.number(), "node " + id + " to define an attribute");
    }

    return attribute;
  }

  /** Continues a path with the nested values of a chain. */
  int extend(int path, Node chain, long line) throws DumpException {
    if (path == CallTree.TOP || chain.path == CallTree.TOP) {
      return Math.max(path, chain.path);
    }

    int longer = path;
    for (String name : profile.tree().path(chain.path)) {
      longer = profile.tree().child(longer, name, line);
    }

    return longer;
  }

  private Attribute define(Node node) {
    int properties = 0;
    boolean aggregatable = false;
    KnownAttribute field = KnownAttribute.ofAttribute(node.value);
    for (Node above = node.parent; above != null; above = above.parent) {
      String about = above.attribute == null ? "" : above.attribute.name();
      if (above.attributeId == PROPERTIES) {
        properties |= Math.max(0, Numbers.index(above.value));
      } else if (about.equals("class.aggregatable")) {
        // What the property AGGREGATABLE has since replaced.
        aggregatable = above.value.equals("true");
      } else if (field != null && ProfileCollector.UNIT_KEYS.contains(about)) {
        profile.unit(field, above.value);
      }
    }

    boolean hidden = (properties & HIDDEN) != 0;
    boolean adds = aggregatable || (properties & AGGREGATABLE) != 0;
    CounterAttribute metric =
        field != null || (hidden && !node.value.startsWith(CounterAttribute.HIDDEN_SUM))
            ? null
            : CounterAttribute.of(node.value, adds ? CounterAttribute.Kind.EXCLUSIVE : null);
    boolean read = field != null && (!hidden || field.mayBeHidden());
    return new Attribute(
        node.value, (properties & NESTED) != 0, hidden, read ? field : null, metric);
  }
}
