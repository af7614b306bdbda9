package dev.tagyard.engine.internal.query;

import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.engine.internal.support.async.Futures;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * The writes to some entities that were committed while they were being read. A read that takes
 * several requests may see only part of a write. Overlaying these changes gives the entities as
 * they were at one head. This needs no retry, so a busy entity cannot starve its readers.
 */
final class ConcurrentWrites {
  private static final int EVENTS_PER_READ = 200;

  private final StoreReader reader;
  private final Collection<EntityRef> entities;
  private final Map<TaggingKey, Optional<Tagging>> changes = new HashMap<>();
  private long sequence;

  /** Must be created before the reads that it is to correct. */
  ConcurrentWrites(StoreReader reader, Collection<EntityRef> entities) {
    this.reader = reader;
    this.entities = entities;
    this.sequence = reader.sequence();
  }

  /** Each tagging that has been written so far, as it now is: empty if it is gone. */
  CompletableFuture<Map<TaggingKey, Optional<Tagging>>> read() {
    return reader
        .head()
        .thenCompose(
            head ->
                Futures.iterate(
                    sequence, at -> at >= head.sequence(), at -> replay(at, head.sequence())))
        .thenApply(
            reached -> {
              sequence = reached;
              return changes;
            });
  }

  private CompletableFuture<Long> replay(long after, long through) {
    return reader
        .events(after, (int) Math.min(EVENTS_PER_READ, through - after))
        .thenApply(
            page -> {
              if (page.floor() > after || page.events().isEmpty()) {
                throw Code.OVERLOADED.refusal(
                    "the tenant's log was trimmed or erased during the read; ask again");
              }
              Set<String> subjects = entities.stream().map(EntityRef::toString).collect(toSet());
              page.events().stream()
                  .filter(
                      event ->
                          subjects.contains(event.subject()) && Envelopes.isTaggingChange(event))
                  .map(Envelopes::taggingChange)
                  .forEach(this::record);
              return after + page.events().size();
            });
  }

  private void record(Fact.TaggingChanged change) {
    Tagging tagging = change.tagging();
    changes.put(
        tagging.key(), change.type().deletesTagging() ? Optional.empty() : Optional.of(tagging));
  }
}
