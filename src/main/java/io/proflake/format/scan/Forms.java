package io.proflake.format.scan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Runs by form, so that thousands of one form are never compared with each other. */
final class Forms {
  private final NavigableMap<Integer, List<Found>> byForm = new TreeMap<>();

  Forms(List<Found> runs) {
    runs.forEach(this::add);
  }

  void add(Found run) {
    byForm.computeIfAbsent(run.form(), form -> new ArrayList<>()).add(run);
  }

  List<Found> betterThan(Found run) {
    Collection<List<Found>> better = byForm.headMap(run.form()).values();
    return better.stream().flatMap(List::stream).toList();
  }
}
