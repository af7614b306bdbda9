package dev.tagyard.engine.internal.files.backup;

import static java.util.stream.Collectors.toMap;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.engine.internal.files.Await;
import dev.tagyard.engine.internal.files.Streams;
import dev.tagyard.engine.internal.files.snapshot.DocumentReferences;
import dev.tagyard.engine.internal.files.snapshot.SnapshotRecords;
import dev.tagyard.engine.internal.files.snapshot.StoreHandle;
import dev.tagyard.engine.internal.files.snapshot.StoredTenant;
import dev.tagyard.engine.internal.files.snapshot.TenantSnapshot;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.port.Document;
import dev.tagyard.port.Head;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes a tenant's changes to its copy, which is unavailable until all of them are written. */
final class CopyUpdate {

  private final StoreHandle store;
  private final TenantSnapshot source;
  private final StoredTenant copy;
  private final RestoreTarget target;

  private final CommitBuffer buffer;
  private boolean written;

  private CopyUpdate(StoreHandle store, TenantSnapshot source, StoredTenant copy) {
    this.store = store;
    this.source = source;
    this.copy = copy;
    this.buffer = new CommitBuffer(store.pace());
    this.target = RestoreTarget.resume(store, copy);
  }

  /** Applies a snapshot that was read from the position at which the copy stands. */
  static void apply(StoreHandle store, TenantSnapshot source, StoredTenant copy) {
    new CopyUpdate(store, source, copy).run();
  }

  private void run() {
    if (source.isWhole()) {
      source.compareWith(copy);
    }
    updateTags();
    changes(source.entities(), copy::entities)
        .filter(CopyUpdate::changesEntity)
        .forEach(change -> add(buffer::addEntity, change));
    changes(source.taggings(), copy::taggings).forEach(change -> add(buffer::addTagging, change));
    updateDocuments();
    if (source.isWhole()) {
      commit();
      written |= new CopyRedaction(store, copy, target).apply(source);
    }
    target.skipTo(source.floor());
    source
        .events()
        .filter(event -> event.sequence() > copy.head().sequence())
        .forEach(event -> add(buffer::addEvent, event));
    commit();
    if (written || source.floor() > copy.head().sequence()) {
      Head head = source.head();
      target.open(head.time(), head.dueAt(), head.tagCount());
    }
    if (source.floor() > copy.floor()) {
      Await.result(store.events().trim(copy.id(), source.floor()));
    }
  }

  /**
   * Frees names before they are taken again. Tags may have swapped names, so all renames go in one
   * commit.
   */
  private void updateTags() {
    changes(source.tags(), copy::tags)
        .filter(change -> change.after() == null)
        .forEach(change -> add(buffer::addTag, change));
    changes(source.tags(), copy::tags).filter(CopyUpdate::givesUpName).forEach(buffer::addTag);
    commit();
    changes(source.tags(), copy::tags).forEach(change -> add(buffer::addTag, change));
  }

  private static boolean givesUpName(Change<Tag> change) {
    return change.before() != null
        && change.after() != null
        && !change.after().names().containsAll(change.before().names());
  }

  /** Each store divides a history between record and chunks in its own way. */
  private static boolean changesEntity(Change<EntitySummary> change) {
    EntitySummary before = change.before();
    EntitySummary after = change.after();
    return before == null
        || after == null
        || !before.equals(after.withRecentEvents(before.recentEvents()));
  }

  private void updateDocuments() {
    Set<List<String>> held = new HashSet<>();
    for (DocumentKind kind : DocumentKind.values()) {
      if (kind.isBackedUp()) {
        for (Document before : Streams.each(copy.documents(kind))) {
          held.add(List.of(before.kind(), before.id()));
          String data =
              source.document(before.kind(), before.id()).map(Document::data).orElse(null);
          if (!before.data().equals(data)) {
            Document after = data == null ? null : kind.create(store.ids(), before.id(), data);
            add(buffer::addDocument, new Change<>(before, after));
          }
        }
      }
    }
    BackupWriter.documentsOf(source)
        .filter(document -> !held.contains(List.of(document.kind(), document.id())))
        .map(
            document ->
                DocumentReferences.kindOf(document)
                    .create(store.ids(), document.id(), document.data()))
        .forEach(document -> add(buffer::addDocument, Change.created(document)));
  }

  /** How the copy's records differ from the snapshot's. */
  private static <K, V> Stream<Change<V>> changes(
      SnapshotRecords<K, V> records, Function<List<K>, List<V>> stored) {
    Stream<K> keys = Stream.concat(records.deleted(), records.all().map(records::keyOf));
    return Streams.chunks(keys, StoredTenant.FAN_OUT)
        .flatMap(
            some -> {
              Map<K, V> before =
                  stored.apply(some).stream().collect(toMap(records::keyOf, it -> it));
              return some.stream()
                  .map(key -> new Change<V>(before.get(key), records.get(key).orElse(null)));
            })
        .filter(change -> !Objects.equals(change.before(), change.after()));
  }

  private <T> void add(Consumer<T> toBuffer, T item) {
    toBuffer.accept(item);
    if (buffer.isFull()) {
      commit();
    }
  }

  private void commit() {
    written |= buffer.flushTo(target);
  }
}
