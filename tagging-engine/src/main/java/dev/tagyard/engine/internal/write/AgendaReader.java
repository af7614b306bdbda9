package dev.tagyard.engine.internal.write;

import static java.util.Comparator.comparing;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.decision.Records.Agenda;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.internal.support.Pager;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads the keys of one entity's due taggings. */
record AgendaReader(TagRepository repository, TenantId tenant, EntityRef entity) {
  private static final int PAGE = 64;

  /** About {@code most} of those that are due by {@code until}. */
  CompletableFuture<Agenda> read(Instant until, int most) {
    List<StoreKey> keys = new ArrayList<>();
    Predicate<StoreKey> isDue = key -> Times.reached(key.time(), until);
    return Pager.walk(
            repository,
            tenant,
            Range.of(Keyspace.DUE_OF_ENTITY, entity.type().value(), entity.id()).limit(PAGE),
            page -> keys.addAll(page) && keys.size() <= most && page.stream().allMatch(isDue))
        .thenCompose(
            unused -> {
              List<TaggingKey> due = keys.stream().takeWhile(isDue).map(StoreKey::tagging).toList();
              if (due.size() <= most) {
                Instant later = due.size() < keys.size() ? keys.get(due.size()).time() : null;
                return completedFuture(new Agenda(due, later, false));
              }
              Instant cut = keys.get(most).time();
              int earlier = (int) keys.stream().filter(key -> key.time().isBefore(cut)).count();
              return cutAt(cut, due.subList(0, earlier), most - earlier);
            });
  }

  /** Adds some of those that are due at one instant, its ends first. */
  private CompletableFuture<Agenda> cutAt(Instant cut, List<TaggingKey> earlier, int room) {
    String type = entity.type().value();
    String time = StoreKey.timePart(cut);
    return keysIn(Range.of(Keyspace.DUE_OF_ENTITY, type, entity.id(), time))
        .thenCombine(
            keysIn(Range.of(Keyspace.ENDS, time, type, entity.id())).thenApply(Set::copyOf),
            (due, ends) -> {
              boolean endsLeft = due.stream().filter(ends::contains).count() > room;
              // A start goes with the last end, so that rules do not run between the two.
              Stream<TaggingKey> taken =
                  due.stream()
                      .sorted(comparing(key -> !ends.contains(key)))
                      .limit(endsLeft ? room : room + 1);
              return new Agenda(Stream.concat(earlier.stream(), taken).toList(), cut, endsLeft);
            });
  }

  private CompletableFuture<List<TaggingKey>> keysIn(Range range) {
    return Pager.scanAll(repository, tenant, range)
        .thenApply(keys -> keys.stream().map(StoreKey::tagging).toList());
  }
}
