package io.proflake.lake;

import io.proflake.format.DumpFile;
import io.proflake.format.Problem;
import io.proflake.format.Span;
import io.proflake.format.scan.Formats;
import io.proflake.format.scan.Unit;
import io.proflake.format.scan.Walker;
import io.proflake.lake.IngestSummary.Count;
import io.proflake.source.Dumps;
import io.proflake.source.Feed;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One ingest. Folders are listed into rounds of bounded size; the units of a round that are new or
 * changed are surveyed, judged and written in batches, each one commit of whole jobs.
 */
final class Ingest {
  private static final int ITEMS_PER_ROUND = 40_000;
  private static final int FILES_PER_ROUND = 200_000;
  private static final int UNITS_PER_BATCH = 4_000;

  /** For each core: a minute or two of work, which is all that a kill can cost. */
  private static final long BYTES_PER_BATCH = 2L << 30;

  private final Lake lake;
  private final IngestRequest request;
  private final Dumps dumps;
  private final Formats formats;
  private final String parsers;
  private final int unitsPerBatch;
  private final IngestSummary summary =
      new IngestSummary(Instant.now().truncatedTo(ChronoUnit.MILLIS).plusMillis(1));
  private final Map<String, Item> round = new LinkedHashMap<>();
  private final Map<String, Surveyed> surveys = new HashMap<>();
  private final Set<String> changedMeanwhile = new HashSet<>();
  private long filesInRound;
  private long filesListed;

  private record Surveyed(Examined before, Dumps.Survey survey) {}

  Ingest(Lake lake, IngestRequest request) {
    this(lake, request, UNITS_PER_BATCH);
  }

  Ingest(Lake lake, IngestRequest request, int unitsPerBatch) {
    this.lake = lake;
    this.request = request;
    this.dumps = new Dumps(lake.spark(), request.paths(), request.options());
    this.formats = request.options().formats();
    this.parsers =
        formats.version()
            + (request.options().include().isEmpty() && request.options().exclude().isEmpty()
                ? ""
                : request.options().include() + "-" + request.options().exclude());
    this.unitsPerBatch = unitsPerBatch;
  }

  IngestSummary run() {
    dumps.walk(this::take);
    finishRound();
    return summary;
  }

  private void take(Walker.Step step) {
    summary.add(Count.PASSED_OVER, step.passedOver());
    Item folder = Item.folder(step.stop().folder(), step.problems());
    round.put(folder.id(), folder);
    for (Unit unit : step.units()) {
      filesListed += unit.dump().files().size();
      if (!request.settle().isZero()
          && unit.modified() > summary.at().minus(request.settle()).toEpochMilli()) {
        summary.add(Count.UNSETTLED, 1);
        continue;
      }

      Item item = Item.of(unit, parsers);
      round.put(item.id(), item);
      filesInRound += unit.dump().files().size();
      if (round.size() >= ITEMS_PER_ROUND || filesInRound >= FILES_PER_ROUND) {
        finishRound();
      }
    }

    request.progress().update("Listing files", filesListed, -1);
    if (round.size() >= ITEMS_PER_ROUND) {
      finishRound();
    }
  }

  private void finishRound() {
    for (int lost = 0; !round.isEmpty(); ) {
      lost = commitBatch() ? 0 : Lake.lostRace(lake.location(), lost);
    }

    filesInRound = 0;
  }

  /** Returns false if another ingest came first, so that this one must look again. */
  private boolean commitBatch() {
    request.progress().update("Opening the lake", 0, -1);
    Snapshot snapshot = lake.snapshot();
    Map<String, Examined> before =
        snapshot.examined(
            round.values().stream().flatMap(item -> Stream.of(item.id(), item.plainId())).toList());
    Plan plan = new Plan(snapshot, request, formats, before, summary.at());
    List<Item> batch = fill(plan, before);
    Changes changes = plan.decide();
    if (!changes.isEmpty()) {
      request.progress().update("Writing to the lake", 0, -1);
      try {
        lake.prepare();
        if (!snapshot.commit(changes.added(lake.spark(), dumps), changes.deleted(), "ingest")) {
          return false;
        }
      } catch (RuntimeException e) {
        Optional<String> changed = Feed.changed(e);
        if (changed.isEmpty() || !changedMeanwhile.add(changed.get())) {
          throw e;
        }

        return true;
      }

      summary.add(Count.COMMITS, 1);
    }

    summary.addAll(plan.summary());
    batch.forEach(item -> round.remove(item.id()));
    surveys.clear();
    return true;
  }

  /** Gives the plan all items that need no reading, and a batch of those that do. */
  private List<Item> fill(Plan plan, Map<String, Examined> before) {
    List<Item> batch = new ArrayList<>();
    List<Item> toRead = new ArrayList<>();
    long bytesLeft = BYTES_PER_BATCH * lake.spark().sparkContext().defaultParallelism();
    for (Item item : round.values()) {
      Unit unit = item.unit();
      if (unit == null) {
        plan.unread(item, item.problems());
      } else if (changedMeanwhile.contains(item.id())) {
        plan.unread(
            item,
            List.of(
                new Problem(
                    item.source(),
                    0,
                    false,
                    "it changed or vanished while it was being read. The next ingest tries it again")));
      } else if (!request.reread()
          && item.signature().equals(before.getOrDefault(item.id(), Examined.NEVER).signature())) {
        plan.unchanged(item);
      } else if (toRead.size() < unitsPerBatch && bytesLeft > 0) {
        toRead.add(item);
        bytesLeft -= unit.cost();
      } else {
        continue;
      }

      batch.add(item);
    }

    survey(toRead, before);
    toRead.forEach(
        item -> plan.surveyed(item, Objects.requireNonNull(surveys.get(item.id())).survey()));
    return batch;
  }

  /** A survey from before a lost race still holds, unless the winner examined the same unit. */
  private void survey(List<Item> items, Map<String, Examined> before) {
    List<Item> missing = new ArrayList<>();
    List<Dumps.Question> questions = new ArrayList<>();
    for (Item item : items) {
      Examined old = before.getOrDefault(item.id(), Examined.NEVER);
      Surveyed done = surveys.get(item.id());
      if (done == null || !done.before().equals(old)) {
        missing.add(item);
        Map<String, List<Span.Extent>> probes = new HashMap<>(old.extents());
        List<Span.Extent> plain =
            before
                .getOrDefault(item.plainId(), Examined.NEVER)
                .extents()
                .get(DumpFile.uncompressed(item.source()));
        if (plain != null) {
          probes.putIfAbsent(item.source(), plain);
        }

        questions.add(new Dumps.Question(Objects.requireNonNull(item.unit()), probes));
      }
    }

    List<Dumps.Survey> answers =
        dumps.survey(
            questions, (done, total) -> request.progress().update("Reading dumps", done, total));
    for (int i = 0; i < answers.size(); i++) {
      surveys.put(
          missing.get(i).id(),
          new Surveyed(before.getOrDefault(missing.get(i).id(), Examined.NEVER), answers.get(i)));
    }
  }
}
