package io.proflake.lake;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Sightings, indexed so that thousands of logs in one folder need not be compared in pairs. */
final class Sightings {
  private final Map<String, List<Sighting>> byFingerprint = new HashMap<>();
  private final Map<String, List<Sighting>> byDump = new HashMap<>();
  private final Map<String, List<Sighting>> setsByPlace = new HashMap<>();
  private final Map<String, Map<Integer, List<Sighting>>> byPlaceAndForm = new HashMap<>();
  private final Set<String> jobs = new HashSet<>();

  void add(Sighting sighting) {
    add(byFingerprint, sighting.fingerprint(), sighting);
    add(byDump, sighting.dump(), sighting);
    add(
        byPlaceAndForm.computeIfAbsent(sighting.place(), place -> new TreeMap<>()),
        sighting.form(),
        sighting);
    if (sighting.files() > 1) {
      add(setsByPlace, sighting.place(), sighting);
    }

    jobs.add(sighting.job());
  }

  boolean hasJob(String name) {
    return jobs.contains(name);
  }

  /** Those of the same bytes, anywhere. */
  List<Sighting> twins(Sighting now) {
    return byFingerprint.getOrDefault(now.fingerprint(), List.of());
  }

  /** Those in its place that could be another state or form of its run; some come twice. */
  List<Sighting> kin(Sighting now) {
    List<Sighting> kin = new ArrayList<>(byDump.getOrDefault(now.dump(), List.of()));
    kin.addAll(setsByPlace.getOrDefault(now.place(), List.of()));
    byPlaceAndForm
        .getOrDefault(now.place(), Map.of())
        .forEach(
            (form, all) -> kin.addAll(form != now.form() || now.files() > 1 ? all : List.of()));
    return kin;
  }

  private static <K> void add(Map<K, List<Sighting>> index, K key, Sighting sighting) {
    index.computeIfAbsent(key, unused -> new ArrayList<>()).add(sighting);
  }
}
