package io.proflake.format.amrex;

import io.proflake.format.amrex.TimerTable.Row;
import io.proflake.model.Sink;
import io.proflake.model.Summary;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** The exclusive and the inclusive table of a run or a region. Each has its own order. */
record TablePair(TimerTable exclusive, TimerTable inclusive) {
  private static final Row MISSING =
      new Row(Sink.UNKNOWN, Sink.UNKNOWN, Sink.UNKNOWN, Sink.UNKNOWN);

  TablePair() {
    this(new TimerTable(), new TimerTable());
  }

  /** Joins the tables by name. */
  void forEach(BiConsumer<String, Summary> action) {
    for (String name : names()) {
      Row excl = exclusive.rows().getOrDefault(name, MISSING);
      Row incl = inclusive.rows().getOrDefault(name, MISSING);
      double calls = Double.isNaN(excl.calls()) ? incl.calls() : excl.calls();
      action.accept(
          name,
          new Summary(
              calls, excl.avg(), incl.avg(), excl.min(), excl.max(), incl.min(), incl.max()));
    }
  }

  /** A timer that only one of the tables lists. */
  Optional<String> unpaired() {
    Map<String, Row> excl = exclusive.rows();
    Map<String, Row> incl = inclusive.rows();
    return names().stream()
        .filter(name -> excl.containsKey(name) != incl.containsKey(name))
        .findFirst();
  }

  Set<String> names() {
    Set<String> names = new LinkedHashSet<>(exclusive.rows().keySet());
    names.addAll(inclusive.rows().keySet());
    return names;
  }
}
