package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.api.json.EventJson;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.decision.PastTaggings;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.log.HistoryWalk;
import dev.tagyard.engine.internal.support.log.Retirements;
import dev.tagyard.engine.internal.support.memory.Footprint;
import dev.tagyard.engine.internal.support.memory.Reservation;
import dev.tagyard.engine.internal.write.settle.Snapshot;
import dev.tagyard.port.Envelope;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Finds the tags that an entity had at a past time, and what each of them is now. */
final class EntityAsOf {
  /** Most entities have had few events since, so the first read is small. */
  private static final int FIRST_READ = 16;

  private final HistoryWalk.Sources sources;
  private final Snapshot snapshot;
  private final EntityRef entity;
  private final Instant time;
  private final Reservation memory;
  private final Executor workers;
  private final HistoryWalk walk;
  private final PastTaggings past;
  private final Map<TagId, TagBrief> shownAs = new HashMap<>();
  private int eventsRead;

  /** The entity's last event by the time. */
  private @Nullable Envelope latest;

  EntityAsOf(
      HistoryWalk.Sources sources,
      PastQuestions.Start start,
      Instant time,
      Reservation memory,
      Executor workers) {
    this.sources = sources;
    this.snapshot = start.snapshot();
    this.entity = start.summary().entity();
    this.time = time;
    this.memory = memory;
    this.workers = workers;
    this.walk = start.walk(sources, start.end());
    this.past = new PastTaggings(start.summary());
  }

  CompletableFuture<Entity> answer() {
    return Futures.iterate(
            false,
            unused -> walk.isDone() || (latest != null && !past.needsEarlierEvents()),
            unused -> read())
        .thenCompose(unused -> requireKept())
        .thenCompose(unused -> findTags())
        .thenCompose(
            unused ->
                sources
                    .bulk()
                    .taggings(snapshot.tenant())
                    .all(past.unchangedInTargets(shownAs), memory))
        .thenApply(
            targets ->
                view(
                    targets.values().stream()
                        .filter(Tagging::isActive)
                        .map(Tagging::key)
                        .collect(toSet())));
  }

  private CompletableFuture<Boolean> read() {
    return walk.next(FIRST_READ + eventsRead)
        .thenApplyAsync(
            events -> {
              events.forEach(this::accept);
              eventsRead += events.size();
              return true;
            },
            workers);
  }

  private void accept(Envelope event) {
    if (latest == null && !event.time().isAfter(time)) {
      latest = event;
    }
    if (!Envelopes.isTaggingChange(event)) {
      return;
    }
    if (latest == null) {
      memory.grow(past.takeBack(Envelopes.taggingChange(event)) ? 2 * Footprint.KEY : 0);
    } else if (past.needsEarlierEvents()) {
      past.noteEarlier(Envelopes.taggingChange(event));
    }
  }

  /** Comes after the walk, so that it also catches a trim during it. */
  private CompletableFuture<Void> requireKept() {
    TenantId tenant = snapshot.tenant();
    return sources
        .log()
        .floor(tenant)
        .thenCompose(
            floor ->
                floor == 0
                    ? completedFuture(time)
                    : sources
                        .log()
                        .oldestTime(tenant)
                        .thenApply(oldest -> oldest.orElse(snapshot.head().time())))
        .thenAccept(
            earliest -> {
              if (time.isBefore(earliest)) {
                throw Code.CURSOR_EXPIRED.refusal(
                    "the events before %s are no longer kept; ask for that time or a later one",
                    earliest);
              }
            });
  }

  private CompletableFuture<Void> findTags() {
    List<TagId> tags = List.copyOf(past.taggers().keySet());
    return snapshot
        .catalog()
        .tagsInChunks(sources.bulk())
        .all(Set.<TagRef>copyOf(tags), memory)
        .thenCompose(
            existing -> {
              existing.values().forEach(tag -> shownAs.put(tag.id(), TagBrief.of(tag)));
              return Futures.forEach(
                  tags.stream()
                      .filter(tag -> !shownAs.containsKey(tag))
                      .flatMap(tag -> past.lastSeen(tag).stream())
                      .toList(),
                  gone -> successorOf(gone, 0).thenAccept(now -> shownAs.put(gone.id(), now)));
            });
  }

  /** A deleted tag as it was at the end, or the tag that a series of merges has led to. */
  private CompletableFuture<TagBrief> successorOf(TagBrief gone, long after) {
    return Retirements.latest(sources, snapshot.tenant(), snapshot.head(), gone.id())
        .thenCompose(
            found -> {
              Envelope retirement = found.filter(event -> event.sequence() > after).orElse(null);
              if (retirement == null) {
                return completedFuture(gone);
              }
              List<TagBrief> named = EventJson.tagsOf(retirement.type(), retirement.data());
              if (named.size() == 1) {
                return completedFuture(named.get(0));
              }
              TagBrief target = named.get(1);
              return snapshot
                  .catalog()
                  .tags(List.of(target.id()))
                  .thenCompose(
                      existing ->
                          existing.isEmpty()
                              ? successorOf(target, retirement.sequence())
                              : completedFuture(TagBrief.of(existing.values().iterator().next())));
            });
  }

  private Entity view(Set<TaggingKey> activeTargets) {
    String eventId = latest == null ? null : latest.id();
    return new Entity(
        entity,
        past.held(shownAs, activeTargets),
        null,
        latest == null ? null : latest.time(),
        eventId,
        EntitySummary.versionOf(eventId));
  }
}
