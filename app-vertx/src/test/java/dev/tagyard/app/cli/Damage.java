package dev.tagyard.app.cli;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import dev.tagyard.port.RecordCodec;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.Write;
import dev.tagyard.sqlite.SqliteStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Commits what the engine never would, to a SQLite store's tenant that {@code Archives} filled. */
final class Damage {
  private static final TenantId ACME = TenantId.of("acme");

  private final Store store;
  private final Head head;
  private final List<Write> writes = new ArrayList<>();
  private final List<Envelope> events = new ArrayList<>();
  long sequence;
  @Nullable Instant dueAt;
  long tagCount;
  Head.Phase phase;

  private Damage(Store store) {
    this.store = store;
    head = store.repository().head(ACME).join();
    sequence = head.sequence();
    dueAt = head.dueAt();
    tagCount = head.tagCount();
    phase = head.phase();
  }

  static void to(String url, Consumer<Damage> edit) {
    try (Store store = SqliteStore.open(url)) {
      var damage = new Damage(store);
      edit.accept(damage);
      damage.commit();
    }
  }

  String idOf(String name) {
    Set<TagName> names = Set.of(new TagName(name));
    return Stream.of(ACME, TenantId.SYSTEM)
        .flatMap(owner -> store.repository().tagsNamed(owner, names).join().stream())
        .findFirst()
        .orElseThrow()
        .id()
        .value();
  }

  void put(StoreKey key, String value) {
    writes.add(Write.put(key, value));
  }

  void delete(StoreKey key) {
    writes.add(Write.delete(key));
  }

  void clearDueTimeOf(EntityRef entity) {
    EntitySummary it = store.repository().entities(ACME, Set.of(entity)).join().get(0);
    put(
        StoreKey.of(entity),
        RecordCodec.ENTITY.encode(
            new EntitySummary(
                entity,
                it.tallies(),
                it.state(),
                it.holdingRules(),
                null,
                it.updatedAt(),
                it.latestEventId())));
  }

  void appendEventAfterAGap() {
    sequence += 3;
    events.add(
        new Envelope(
            sequence,
            "evt_1",
            "tag.created",
            1,
            head.time(),
            head.time(),
            "caller",
            "ann",
            "",
            "{}"));
  }

  private void commit() {
    var next =
        new Head(
            head.version().substring(1) + "0",
            sequence,
            head.time(),
            dueAt,
            tagCount,
            head.catalogVersion(),
            head.settingsVersion(),
            phase,
            null);
    store
        .repository()
        .commit(new Commit(ACME, head, next, Changes.NONE.with(writes), events))
        .join();
  }
}
