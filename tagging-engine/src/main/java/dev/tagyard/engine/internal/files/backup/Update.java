package dev.tagyard.engine.internal.files.backup;

import static java.util.stream.Collectors.toMap;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.engine.internal.files.snapshot.Await;
import dev.tagyard.engine.internal.files.snapshot.Documents;
import dev.tagyard.engine.internal.files.snapshot.Pages;
import dev.tagyard.engine.internal.files.snapshot.Records;
import dev.tagyard.engine.internal.files.snapshot.StoreHandle;
import dev.tagyard.engine.internal.files.snapshot.StoredTenant;
import dev.tagyard.engine.internal.files.snapshot.TenantSnapshot;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Writes what has changed in a tenant to its copy, which is out of service until all of it is in.
 */
final class Update {
  private static final int CHARS_PER_UNIT = 1024;

  private final StoreHandle store;
  private final TenantSnapshot source;
  private final StoredTenant copy;
  private final Target target;

  private final List<Change<Tag>> tags = new ArrayList<>();
  private final List<Change<EntitySummary>> entities = new ArrayList<>();
  private final List<Change<Tagging>> taggings = new ArrayList<>();
  private final List<Change<Document>> documents = new ArrayList<>();
  private final List<Envelope> events = new ArrayList<>();
  private int weight;
  private boolean written;

  private Update(StoreHandle store, TenantSnapshot source, StoredTenant copy) {
    this.store = store;
    this.source = source;
    this.copy = copy;
    this.target = Target.resume(store, copy);
  }

  /** Applies a snapshot that was read from the position at which the copy stands. */
  static void apply(StoreHandle store, TenantSnapshot source, StoredTenant copy) {
    new Update(store, source, copy).run();
  }

  private void run() {
    updateTags();
    changes(source.entities(), copy::entities)
        .forEach(change -> add(entities, change, String.valueOf(change.latest().state())));
    changes(source.taggings(), copy::taggings)
        .forEach(change -> add(taggings, change, change.latest().metadata().text()));
    updateDocuments();
    target.skipTo(source.floor());
    source.events().forEach(event -> add(events, event, event.data()));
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
   * A name must be free before it is taken. Tags may have swapped theirs, so renames go together.
   */
  private void updateTags() {
    changes(source.tags(), copy::tags)
        .filter(change -> change.after() == null)
        .forEach(this::addTag);
    changes(source.tags(), copy::tags).filter(Update::givesUpName).forEach(tags::add);
    commit();
    changes(source.tags(), copy::tags).forEach(this::addTag);
  }

  private static boolean givesUpName(Change<Tag> change) {
    return change.before() != null
        && change.after() != null
        && !change.after().names().containsAll(change.before().names());
  }

  private void addTag(Change<Tag> change) {
    weight += change.latest().aliases().size();
    add(tags, change, change.latest().description() + change.latest().metadata());
  }

  private void updateDocuments() {
    Set<List<String>> held = new HashSet<>();
    for (DocumentKind kind : DocumentKind.values()) {
      if (kind.isBackedUp()) {
        for (Document before : Pages.each(copy.documents(kind))) {
          held.add(List.of(before.kind(), before.id()));
          String data =
              source.document(before.kind(), before.id()).map(Document::data).orElse(null);
          if (!before.data().equals(data)) {
            Document after = data == null ? null : kind.create(store.ids(), before.id(), data);
            add(documents, new Change<>(before, after), before.data());
          }
        }
      }
    }
    Dump.documentsOf(source)
        .filter(document -> !held.contains(List.of(document.kind(), document.id())))
        .map(
            document ->
                Documents.kindOf(document).create(store.ids(), document.id(), document.data()))
        .forEach(document -> add(documents, Change.created(document), document.data()));
  }

  /** How the copy's records differ from the snapshot's. */
  private static <K, V> Stream<Change<V>> changes(
      Records<K, V> records, Function<List<K>, List<V>> stored) {
    Stream<K> keys = Stream.concat(records.deleted(), records.all().map(records::keyOf));
    return StreamSupport.stream(Pages.split(keys, StoredTenant.FAN_OUT).spliterator(), false)
        .flatMap(
            some -> {
              Map<K, V> before =
                  stored.apply(some).stream().collect(toMap(records::keyOf, it -> it));
              return some.stream()
                  .map(key -> new Change<V>(before.get(key), records.get(key).orElse(null)));
            })
        .filter(change -> !Objects.equals(change.before(), change.after()));
  }

  private <T> void add(List<T> pending, T item, String text) {
    pending.add(item);
    weight += 1 + text.length() / CHARS_PER_UNIT;
    if (weight >= store.pace().commitBudget()) {
      commit();
    }
  }

  private void commit() {
    var changes =
        new Changes(
            List.copyOf(tags),
            List.copyOf(entities),
            List.copyOf(taggings),
            List.copyOf(documents));
    if (!changes.equals(Changes.NONE) || !events.isEmpty()) {
      target.commit(changes, List.copyOf(events));
      written = true;
    }
    Stream.of(tags, entities, taggings, documents, events).forEach(List::clear);
    weight = 0;
  }
}
