package dev.tagyard.engine.internal.files.backup;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.internal.files.snapshot.StoreHandle;
import dev.tagyard.engine.internal.files.snapshot.StoredTenant;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Packs a backup's records into commits, and derives what the backup leaves out. */
final class Load {
  private static final int CHARS_PER_UNIT = 1024;

  private final StoreHandle store;
  private final Target target;
  private final StoredTenant stored;
  private final SystemTags systemTags;
  private final VisibleTags visibleTags;

  private final List<Tag> tags = new ArrayList<>();
  private final List<Change<Document>> documents = new ArrayList<>();
  private final List<Change<EntitySummary>> entities = new ArrayList<>();
  private final List<Change<Tagging>> taggings = new ArrayList<>();
  private final List<Envelope> events = new ArrayList<>();

  /** The line that declares each id and name of the next commit's tags. */
  private final Map<TagRef, Long> declared = new HashMap<>();

  /** The first line of the next commit that uses each tag. */
  private final Map<TagId, Long> used = new LinkedHashMap<>();

  /** The same for the targets of merges, which may be declared later. */
  private final Map<TagId, Long> mergedInto = new HashMap<>();

  private @Nullable Tallying entity;
  private int weight;
  private boolean logStarted;
  private long tagCount;
  private Instant time = Instant.EPOCH;
  private @Nullable Instant dueAt;

  Load(StoreHandle store, TenantId tenant, Target target, SystemTags systemTags) {
    this.store = store;
    this.target = target;
    this.systemTags = systemTags;
    this.stored = new StoredTenant(store, tenant, Progress.NONE);
    this.visibleTags = new VisibleTags(stored);
  }

  void add(long number, Line line) {
    if (line instanceof Line.OfTag of) {
      addTag(number, of.tag());
    } else if (line instanceof Line.OfDocument of) {
      documents.add(Change.created(of.kind().create(store.ids(), of.id(), of.data())));
      weigh(of.data());
    } else if (line instanceof Line.OfEntity of) {
      addEntity(of.summary());
    } else if (line instanceof Line.OfTagging of) {
      addTagging(number, of.tagging());
    } else if (line instanceof Line.OfEvent of) {
      startLog(of.event().sequence() - 1);
      events.add(of.event());
      time = Times.later(time, of.event().recordedAt());
      weigh(of.event().data());
    }
    if (weight >= store.pace().commitBudget()) {
      commit();
    }
  }

  void finish(Line.End end) {
    startLog(end.sequence());
    used.putAll(mergedInto);
    commit();
    target.open(time, dueAt, tagCount);
  }

  private void addTag(long number, Tag tag) {
    for (TagRef ref : refsOf(tag)) {
      if (declared.put(ref, number) != null) {
        throw taken(number, ref);
      }
    }
    if (tag.mergingInto() != null) {
      mergedInto.put(tag.mergingInto(), number);
    }
    tags.add(tag);
    tagCount++;
    weight += tag.aliases().size();
    weigh(tag.description() + tag.metadata());
  }

  private void addEntity(EntitySummary summary) {
    saveEntity();
    entity = new Tallying(summary);
    time = Times.later(time, requireNonNullElse(summary.updatedAt(), time));
    weigh(String.valueOf(summary.state()));
  }

  private void addTagging(long number, Tagging tagging) {
    requireNonNull(entity).add(tagging);
    used.putIfAbsent(tagging.tag(), number);
    taggings.add(Change.created(tagging));
    dueAt = Times.earlier(dueAt, tagging.dueAt());
    weigh(tagging.metadata().text());
  }

  private void startLog(long floor) {
    if (!logStarted) {
      logStarted = true;
      target.skipTo(floor);
    }
  }

  private void saveEntity() {
    if (entity != null) {
      entity.takeChange().ifPresent(entities::add);
    }
  }

  private void weigh(String text) {
    weight += 1 + text.length() / CHARS_PER_UNIT;
  }

  private void commit() {
    saveEntity();
    requireNewTags();
    requireKnownTags();
    target.commit(
        new Changes(
            tags.stream().map(Change::created).toList(),
            List.copyOf(entities),
            List.copyOf(taggings),
            List.copyOf(documents)),
        List.copyOf(events));
    Stream.of(tags, documents, entities, taggings, events).forEach(List::clear);
    declared.clear();
    used.clear();
    weight = 0;
  }

  private void requireNewTags() {
    if (tags.isEmpty()) {
      return;
    }
    Stream.concat(
            stored.tags(tags.stream().map(Tag::id).toList()).stream(),
            stored.tagsNamed(tags.stream().flatMap(tag -> tag.names().stream()).toList()).stream())
        .flatMap(earlier -> refsOf(earlier).stream())
        .forEach(
            ref -> {
              Long number = declared.get(ref);
              if (number != null) {
                throw taken(number, ref);
              }
            });
  }

  private void requireKnownTags() {
    used.keySet().removeIf(id -> declared.containsKey(id) || systemTags.has(id));
    used.keySet().removeAll(visibleTags.find(used.keySet()).keySet());
    used.forEach(
        (id, number) -> {
          throw Restore.damaged(number, "no line declares the tag " + id);
        });
  }

  private static List<TagRef> refsOf(Tag tag) {
    return Stream.<TagRef>concat(Stream.of(tag.id()), tag.names().stream()).toList();
  }

  private static Refusal taken(long number, TagRef ref) {
    return Restore.damaged(number, "an earlier tag has the id or name '" + ref + "'");
  }
}
