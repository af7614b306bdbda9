package dev.tagyard.contract.port;

import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one tenant should hold, kept in plain collections. */
final class ExpectedRecords {
  final Table<TagId, Tag> tags = new Table<>(Tag::id);
  final Table<EntityRef, EntitySummary> entities = new Table<>(EntitySummary::entity);
  final Table<TaggingKey, Tagging> taggings = new Table<>(Tagging::key);
  final Table<List<String>, Document> documents = new Table<>(it -> List.of(it.kind(), it.id()));
  final Map<StoreKey, String> entries = new HashMap<>();
  final Set<StoreKey> mentionedEntries = new LinkedHashSet<>();
  final List<Envelope> events = new ArrayList<>();
  Head head = Head.EMPTY;
  long floor;

  void apply(Commit commit) {
    tags.apply(commit.changes().tags());
    entities.apply(commit.changes().entities());
    taggings.apply(commit.changes().taggings());
    documents.apply(commit.changes().documents());
    commit.changes().entries().stream()
        .filter(write -> !write.key().keyspace().equals(Keyspace.COUNTS))
        .forEach(
            write ->
                entries.compute(
                    write.key(), (key, old) -> write.isDelete() ? null : write.value()));
    events.addAll(commit.events());
    head = commit.next();
  }

  void trim(long through) {
    floor = Math.max(floor, through);
    events.removeIf(event -> event.sequence() <= floor);
  }

  void clear() {
    Stream.of(tags, entities, taggings, documents).forEach(Table::clear);
    entries.clear();
    events.clear();
    head = Head.EMPTY;
    floor = 0;
  }

  Map<TagId, TagCounts> counts() {
    Map<TagId, TagCounts> counts = new HashMap<>();
    for (EntitySummary entity : entities.held()) {
      for (TagId tag : entity.activeTags()) {
        counts.merge(tag, new TagCounts(1, entity.tally(tag).active()), TagCounts::plus);
      }
    }
    return counts;
  }

  List<StoreKey> heldKeys() {
    return keys(tags.held(), entities.held(), taggings.held(), entries.keySet());
  }

  List<StoreKey> mentionedKeys() {
    return keys(tags.mentioned(), entities.mentioned(), taggings.mentioned(), mentionedEntries);
  }

  /** The answer to a scan of {@code keys}, worked out the slow and obvious way. */
  static List<StoreKey> select(List<StoreKey> keys, Range range) {
    int fixed = range.prefix().size();
    Comparator<StoreKey> ascending = (a, b) -> compareLeading(a.parts(), b.parts());
    return keys.stream()
        .filter(key -> key.keyspace().equals(range.keyspace()))
        .filter(key -> key.parts().subList(0, fixed).equals(range.prefix()))
        .filter(key -> isWithin(key, fixed, range.low(), 1))
        .filter(key -> isWithin(key, fixed, range.high(), -1))
        .sorted(range.order().of(ascending))
        .limit(range.limit())
        .toList();
  }

  private static boolean isWithin(StoreKey key, int fixed, @Nullable Bound bound, int inward) {
    if (bound == null) {
      return true;
    }
    int side = compareLeading(key.parts().subList(fixed, key.parts().size()), bound.parts());
    return side == 0 ? bound.inclusive() : Integer.signum(side) == inward;
  }

  private static int compareLeading(List<String> parts, List<String> leading) {
    for (int i = 0; i < leading.size(); i++) {
      int side = Text.compare(parts.get(i), leading.get(i));
      if (side != 0) {
        return side;
      }
    }
    return 0;
  }

  private static List<StoreKey> keys(
      Collection<Tag> tags,
      Collection<EntitySummary> entities,
      Collection<Tagging> taggings,
      Set<StoreKey> entries) {
    List<StoreKey> keys = new ArrayList<>();
    tags.forEach(tag -> keys.addAll(StoreKey.allOf(tag)));
    entities.forEach(entity -> keys.addAll(StoreKey.allOf(entity)));
    taggings.forEach(tagging -> keys.addAll(StoreKey.allOf(tagging)));
    entries.stream().filter(key -> key.keyspace().isOrdered()).forEach(keys::add);
    return keys;
  }
}
