package io.proflake.format.tau;

import io.proflake.format.DumpException;
import io.proflake.format.DumpFile;
import io.proflake.format.Head;
import io.proflake.format.Limits;
import io.proflake.format.Numbers;
import io.proflake.format.Reading;
import io.proflake.format.Remedy;
import io.proflake.format.Words;
import io.proflake.format.Xml;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one file of merged XML, or one thread's snapshots. */
final class XmlReader {
  private static final class Definitions {
    final Map<String, String> metrics = new HashMap<>();
    final Map<String, Name> timers = new HashMap<>();
    final Map<String, Name> events = new HashMap<>();
  }

  private interface RowTaker {
    void take(Name name, double[] numbers) throws DumpException;
  }

  private final Collector collector;
  private final Definitions shared = new Definitions();
  // A thread's definitions and profiles follow its <thread>, so only the last one need be held.
  private Definitions own = new Definitions();
  private @Nullable String threadId;
  private @Nullable Place place;

  XmlReader(Collector collector) {
    this.collector = collector;
  }

  static boolean recognises(Head head) {
    return head.startsWith(XmlBlocks.OPEN) || (head.startsWith("<?xml") && afterDeclaration(head));
  }

  private static boolean afterDeclaration(Head head) {
    return head.text()
        .substring(head.text().indexOf('>') + 1)
        .stripLeading()
        .startsWith(XmlBlocks.OPEN);
  }

  void read(DumpFile file, Reading reading) throws IOException {
    boolean measured = false;
    try (Xml xml = new Xml(new XmlBlocks(reading.lines(file)))) {
      xml.next();
      while (xml.child(1)) {
        while (xml.child(2)) {
          measured |= element(xml);
        }
      }

      if (!measured) {
        throw new DumpException(
            xml.line(),
            "the file ends before any profile. Was the job killed, or the copy cut short? "
                + Remedy.CUT_SHORT);
      }
    }
  }

  /** Reads a child of a block, and tells whether it held measurements. */
  private boolean element(Xml xml) throws IOException {
    String entity = xml.attribute("derivedentity");
    if (xml.name().equals("thread")) {
      thread(xml);
    } else if (xml.name().equals("definitions")) {
      definitions(xml, "*".equals(xml.attribute("thread")) ? shared : own);
    } else if (xml.name().equals("profile")) {
      if (place == null || !Objects.equals(threadId, xml.attribute("thread"))) {
        throw new DumpException(
            xml.line(), "expected a <thread> before its <profile>. Bring the file as TAU wrote it");
      }

      collector.thread(place, measurements(xml));
      return true;
    } else if (entity != null && SummaryStatistics.uses(entity) && !collector.hasThreads()) {
      collector.statistics().put(entity, measurements(xml));
      return true;
    }

    return false;
  }

  private void thread(Xml xml) throws IOException {
    Place where =
        Place.of(number(xml, "node"), number(xml, "context"), number(xml, "thread"), xml.line());
    if (!Objects.equals(threadId, xml.attribute("id"))) {
      own = new Definitions();
    }

    threadId = xml.attribute("id");
    place = where;
    while (xml.child(3)) {
      while (xml.child(4)) {
        Map<String, String> attribute = fields(xml);
        collector.attribute(
            where, attribute.getOrDefault("name", ""), attribute.getOrDefault("value", ""));
      }
    }
  }

  private void definitions(Xml xml, Definitions into) throws IOException {
    while (xml.child(3)) {
      String kind = xml.name();
      String id = String.valueOf(xml.attribute("id"));
      Map<String, String> fields = fields(xml);
      String name = fields.getOrDefault("name", "");
      switch (kind) {
        case "metric" -> into.metrics.put(id, collector.names().event(name).last());
        case "event" ->
            into.timers.put(id, collector.names().timer(name, fields.getOrDefault("group", "")));
        case "userevent" -> into.events.put(id, collector.names().event(name));
        default -> {}
      }

      Limits.ENTRIES.check(
          (long) into.metrics.size() + into.timers.size() + into.events.size(), xml.line());
    }
  }

  /** The texts of the children that mean something to us. */
  private static Map<String, String> fields(Xml xml) throws IOException {
    Map<String, String> fields = new HashMap<>();
    for (int parent = xml.depth(); xml.child(parent); ) {
      String field = xml.name();
      if (field.equals("name") || field.equals("value") || field.equals("group")) {
        fields.put(field, xml.text().strip());
      }
    }

    return fields;
  }

  private Measurements measurements(Xml xml) throws IOException {
    Measurements measurements = new Measurements();
    while (xml.child(3)) {
      if (xml.name().endsWith("interval_data")) {
        List<String> metrics = new ArrayList<>();
        for (String id : Words.split(Objects.requireNonNullElse(xml.attribute("metrics"), ""))) {
          metrics.add(defined(definitions -> definitions.metrics, id, xml.line()));
        }

        measurements.metrics(metrics);
        rows(xml, 2 + 2 * metrics.size(), definitions -> definitions.timers, measurements::timer);
      } else if (xml.name().equals("atomic_data")) {
        rows(xml, 5, definitions -> definitions.events, measurements::event);
      }
    }

    return measurements;
  }

  /** Each line is an id and this many numbers. */
  private void rows(
      Xml xml, int count, Function<Definitions, Map<String, Name>> kind, RowTaker taker)
      throws IOException {
    long line = xml.line() - 1;
    for (String row : (Iterable<String>) xml.text().lines()::iterator) {
      line++;
      List<String> words = Words.split(row);
      if (words.isEmpty()) {
        continue;
      }

      double[] numbers = new double[count];
      boolean whole = words.size() == count + 1;
      for (int i = 0; whole && i < count; i++) {
        numbers[i] = Numbers.parse(words.get(i + 1));
        whole = !Double.isNaN(numbers[i]) || RowScanner.notFinite(words.get(i + 1));
      }

      if (!whole) {
        throw new DumpException(
            line,
            "expected an id and "
                + count
                + " numbers, found: "
                + row.strip()
                + ". Bring the file as TAU wrote it");
      }

      taker.take(defined(kind, words.get(0), line), numbers);
    }
  }

  private <T> T defined(Function<Definitions, Map<String, T>> kind, String id, long line)
      throws DumpException {
    T found = kind.apply(own).getOrDefault(id, kind.apply(shared).get(id));
    if (found == null) {
      throw new DumpException(
          line,
          "expected an id from <definitions>, found " + id + ". Bring the file as TAU wrote it");
    }

    return found;
  }

  private static double number(Xml xml, String attribute) {
    return Numbers.parse(Objects.requireNonNullElse(xml.attribute(attribute), ""));
  }
}
