package io.proflake.lake;

import io.proflake.format.Digest;
import io.proflake.format.Problem;
import io.proflake.format.Span;
import io.proflake.format.scan.Formats;
import io.proflake.format.scan.Found;
import io.proflake.format.scan.Labels;
import io.proflake.format.scan.Outcome;
import io.proflake.format.scan.Unit;
import io.proflake.lake.IngestSummary.Count;
import io.proflake.source.Dumps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Works out one commit, from what a batch of items holds and what the lake knows of them. */
final class Plan {
  private final Snapshot snapshot;
  private final IngestRequest request;
  private final Formats formats;
  private final Labels labels;
  private final Map<String, Examined> before;
  private final IngestSummary summary;
  private final Changes changes;
  private final String revision = UUID.randomUUID().toString();
  private final Map<Item, Dumps.Survey> surveyed = new LinkedHashMap<>();
  private final List<Item> unchanged = new ArrayList<>();
  private final Map<String, KeptJob> jobs = new HashMap<>();
  private final IdentityHashMap<Found, String> names = new IdentityHashMap<>();
  private final Set<String> sources = new HashSet<>();
  private final Set<String> counted = new HashSet<>();

  private record Met(Item item, Unit unit, Found run) {}

  Plan(
      Snapshot snapshot,
      IngestRequest request,
      Formats formats,
      Map<String, Examined> before,
      Instant at) {
    this.snapshot = snapshot;
    this.request = request;
    this.formats = formats;
    this.labels = new Labels(request.options());
    this.before = before;
    this.summary = new IngestSummary(at);
    this.changes = new Changes();
  }

  /** A unit that is as it was when last examined. */
  void unchanged(Item item) {
    unchanged.add(item);
    sources.add(item.source());
  }

  void surveyed(Item item, Dumps.Survey survey) {
    if (survey.whole().failed()) {
      unread(item, survey.whole().problems());
    } else {
      surveyed.put(item, survey);
      sources.add(item.source());
    }
  }

  /** A folder's problems, or those of a unit that could not be read and so stays unexamined. */
  void unread(Item item, List<Problem> problems) {
    Examined old = before(item);
    problems.forEach(summary::problem);
    if (!digest(problems).equals(old.problems())) {
      changes.examine(
          item,
          before.containsKey(item.id()),
          new Examined("", digest(problems), 0, 0, old.runs(), old.extents()),
          problems);
    }
  }

  IngestSummary summary() {
    return summary;
  }

  Changes decide() {
    List<Met> met = new ArrayList<>();
    surveyed.forEach(
        (item, survey) ->
            survey.whole().jobs().forEach(run -> met.add(new Met(item, unit(item), run))));
    // Best forms first, so that they name the job; and a dump that has changed before its new copy.
    met.sort(
        Comparator.<Met>comparingInt(one -> one.run().form())
            .thenComparing(one -> before(one.item()).runs().isEmpty()));
    Set<String> present =
        met.stream()
            .map(one -> one.run().identity().fingerprint().hex())
            .collect(Collectors.toSet());
    List<Sighting> related =
        snapshot.sightings(
            met.stream().map(one -> Sighting.of("", one.run())).toList(),
            met.stream().flatMap(one -> Judge.names(one.run()).stream()).toList());
    Set<String> wanted =
        related.stream().map(Sighting::job).collect(Collectors.toCollection(HashSet::new));
    List<Item> restated = unchanged.stream().filter(this::restates).toList();
    restated.forEach(item -> before(item).runs().forEach(entry -> wanted.add(entry.job())));
    snapshot.jobs(wanted).forEach(job -> jobs.put(job.name(), job));
    Set<String> stored = Set.copyOf(jobs.keySet());

    Judge judge = new Judge(formats, related, jobs);
    met.forEach(one -> apply(one, judge.judge(one.run(), present), stored));
    judge.fresh().forEach(changes::see);
    unchanged.forEach(this::count);
    restated.forEach(this::restate);
    surveyed.forEach(this::examine);

    List<String> relabelled = changes.relabelled();
    summary.add(Count.RELABELLED, relabelled.size());
    changes.finish(jobs, snapshot.params(relabelled));
    return changes;
  }

  private void apply(Met one, Judge.Verdict verdict, Set<String> stored) {
    Found run = one.run();
    String name = verdict.job();
    names.put(run, name);
    if (verdict.outdated() != null && stored.contains(verdict.outdated())) {
      jobs.remove(verdict.outdated());
      changes.remove(verdict.outdated());
      summary.add(Count.REPLACED, 1);
    }

    KeptJob old = jobs.get(name);
    long now = summary.at().toEpochMilli();
    Judge.Kind kind = verdict.kind();
    if (kind == Judge.Kind.NEW || kind == Judge.Kind.BETTER) {
      write(
          one, KeptJob.of(name, run, revision, now, old == null ? Map.of() : old.labels()), stored);
      if (counted.add(name)) {
        summary.job(name);
        summary.add(Count.PARTIAL, run.facts().partial() ? 1 : 0);
        run.warnings().forEach(summary::problem);
        if (old == null) {
          summary.added(run.facts().format());
        } else {
          summary.add(Count.REPLACED, 1);
        }
      }
    } else if (kind == Judge.Kind.SAME && request.reread() && old != null && counted.add(name)) {
      write(
          one,
          KeptJob.of(name, run, revision, old.ingestedAt(), old.labels()).placedAs(old),
          stored);
      summary.add(Count.REREAD, 1);
    } else if (kind == Judge.Kind.SAME || counted.add(name)) {
      // The lesser forms of a job just added are not news.
      summary.add(kind == Judge.Kind.FORGOTTEN ? Count.FORGOTTEN : Count.KNOWN, 1);
      if (verdict.newlySeen() && kind != Judge.Kind.FORGOTTEN) {
        summary.copy(run.facts().source(), name);
      }
    }

    summary.add(Count.PATTERN_MISSED, labels.misses(run.relative()) ? 1 : 0);
    label(one.item(), name, labels.of(one.unit(), run.relative(), run.stated()));
  }

  private void write(Met one, KeptJob job, Set<String> stored) {
    jobs.put(job.name(), job);
    changes.write(job.name(), stored.contains(job.name()), one.run());
  }

  /** Labels stated where a job was read from win over those stated for its copies. */
  private void label(Item item, String name, Map<String, String> stated) {
    KeptJob job = jobs.get(name);
    if (job == null) {
      return;
    }

    String home =
        sources.contains(job.source())
            ? job.source()
            : job.source().replaceFirst("(?s)!(/.*)?$", "");
    KeptJob relabelled = job.relabelled(stated);
    if ((home.equals(item.source()) || !sources.contains(home))
        && !relabelled.labels().equals(job.labels())) {
      jobs.put(name, relabelled);
      changes.relabel(name);
    }
  }

  private boolean restates(Item item) {
    return !request.options().params().isEmpty()
        || before(item).runs().stream()
            .anyMatch(
                entry ->
                    !labels(item, entry).isEmpty() && !labels(item, entry).equals(entry.labels()));
  }

  private void restate(Item item) {
    Examined old = before(item);
    List<Examined.Entry> runs =
        old.runs().stream()
            .map(
                entry ->
                    new Examined.Entry(
                        entry.job(), entry.path(), entry.stated(), labels(item, entry)))
            .toList();
    runs.forEach(entry -> label(item, entry.job(), entry.labels()));
    if (!runs.equals(old.runs())) {
      changes.restate(item, old.with(runs));
    }
  }

  private void count(Item item) {
    Examined old = before(item);
    for (Examined.Entry entry : old.runs()) {
      summary.add(Count.KNOWN, counted.add(entry.job()) ? 1 : 0);
      summary.add(
          Count.PATTERN_MISSED, labels.misses(Item.relative(unit(item), entry.path())) ? 1 : 0);
    }

    summary.add(Count.PASSED_OVER, old.passedOver());
    summary.add(Count.REFUSED_BEFORE, old.refused());
  }

  private void examine(Item item, Dumps.Survey survey) {
    Outcome whole = survey.whole();
    List<Examined.Entry> runs = new ArrayList<>();
    Map<String, List<Span.Extent>> extents = new HashMap<>();
    for (Found run : whole.jobs()) {
      runs.add(
          new Examined.Entry(
              Objects.requireNonNull(names.get(run)),
              Item.anchored(unit(item), run.relative()),
              run.stated(),
              labels.of(unit(item), run.relative(), run.stated())));
      if (run.identity().extent() != null) {
        List<Span.Extent> own =
            extents.computeIfAbsent(run.facts().source(), source -> new ArrayList<>());
        own.add(run.identity().extent());
        // The job may still be an earlier, complete state, which a later one must be able to
        // succeed.
        if (!changes.writes(run)) {
          before(item).extents().getOrDefault(run.facts().source(), List.of()).stream()
              .filter(earlier -> run.identity().continues().contains(earlier.digest()))
              .forEach(own::add);
        }
      }
    }

    // A file may give no run for a moment, or to one profiler alone, and be finished later.
    before(item).extents().forEach(extents::putIfAbsent);
    whole.problems().forEach(summary::problem);
    summary.add(Count.PASSED_OVER, whole.passedOver());
    int refused = (int) whole.problems().stream().filter(Problem::refused).count();
    Examined now =
        new Examined(
            item.signature(), digest(whole.problems()), refused, whole.passedOver(), runs, extents);
    if (!now.equals(before(item))) {
      changes.examine(item, before.containsKey(item.id()), now, whole.problems());
    }

    changes.order(item, survey);
  }

  private Map<String, String> labels(Item item, Examined.Entry entry) {
    return labels.of(unit(item), Item.relative(unit(item), entry.path()), entry.stated());
  }

  private Examined before(Item item) {
    return before.getOrDefault(item.id(), Examined.NEVER);
  }

  private static Unit unit(Item item) {
    return Objects.requireNonNull(item.unit());
  }

  private static String digest(List<Problem> problems) {
    return problems.isEmpty() ? "" : Digest.of(problems.toString()).hex();
  }
}
