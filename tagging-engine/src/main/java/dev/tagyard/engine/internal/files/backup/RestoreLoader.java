package dev.tagyard.engine.internal.files.backup;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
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
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a backup's records to the store, checks their tags, and derives what a backup omits. */
final class RestoreLoader {
  private static final int MAX_KNOWN_TAGS = 10_000;

  private final StoreHandle store;
  private final RestoreTarget target;
  private final StoredTenant stored;
  private final SystemTagMapping systemTags;
  private final CommitBuffer buffer;

  /** The tags in the buffer. */
  private final List<Tag> tags = new ArrayList<>();

  /** Tags that are known to exist, so that each commit need not read them again. */
  private final Cache<TagId, Boolean> known =
      Caffeine.newBuilder().maximumSize(MAX_KNOWN_TAGS).build();

  /** The line that declares each id and name of the next commit's tags. */
  private final Map<TagRef, Long> declared = new HashMap<>();

  /** The first line of the next commit that uses each tag. */
  private final Map<TagId, Long> used = new LinkedHashMap<>();

  /** The same for parents and the targets of merges, which may be declared later. */
  private final Map<TagId, Long> namedByTags = new HashMap<>();

  private @Nullable SummaryBuilder entity;

  private boolean logStarted;
  private long tagCount;
  private Instant time = Instant.EPOCH;
  private @Nullable Instant dueAt;

  RestoreLoader(
      StoreHandle store, TenantId tenant, RestoreTarget target, SystemTagMapping systemTags) {
    this.store = store;
    this.target = target;
    this.systemTags = systemTags;
    this.stored = new StoredTenant(store, tenant, Progress.NONE);
    this.buffer = new CommitBuffer(store.pace());
  }

  void add(long number, Line line) {
    if (line instanceof Line.OfTag of) {
      addTag(number, of.tag());
    } else if (line instanceof Line.OfDocument of) {
      buffer.addDocument(Change.created(of.kind().create(store.ids(), of.id(), of.data())));

    } else if (line instanceof Line.OfEntity of) {
      addEntity(of.summary());
    } else if (line instanceof Line.OfTagging of) {
      addTagging(number, of.tagging());
    } else if (line instanceof Line.OfEvent of) {
      startLog(of.event().sequence() - 1);
      buffer.addEvent(of.event());
      time = Times.later(time, of.event().recordedAt());
    }
    if (buffer.isFull()) {
      commit();
    }
  }

  void finish(Line.End end) {
    startLog(end.sequence());
    used.putAll(namedByTags);
    commit();
    target.open(time, dueAt, tagCount);
  }

  private void addTag(long number, Tag tag) {
    for (TagRef ref : refsOf(tag)) {
      if (declared.put(ref, number) != null) {
        throw taken(number, ref);
      }
    }
    Stream.of(tag.mergingInto(), tag.parent())
        .filter(Objects::nonNull)
        .forEach(named -> namedByTags.putIfAbsent(named, number));
    tags.add(tag);
    tagCount++;
    buffer.addTag(Change.created(tag));
  }

  private void addEntity(EntitySummary summary) {
    saveEntity();
    entity = new SummaryBuilder(summary);
    time = Times.later(time, requireNonNullElse(summary.updatedAt(), time));
  }

  private void addTagging(long number, Tagging tagging) {
    requireNonNull(entity).add(tagging);
    used.putIfAbsent(tagging.tag(), number);
    buffer.addTagging(Change.created(tagging));
    dueAt = Times.earlier(dueAt, tagging.dueAt());
  }

  private void startLog(long floor) {
    if (!logStarted) {
      logStarted = true;
      target.skipTo(floor);
    }
  }

  private void saveEntity() {
    if (entity != null) {
      entity.takeChange().ifPresent(buffer::addEntity);
    }
  }

  private void commit() {
    saveEntity();
    requireNewTags();
    requireKnownTags();
    buffer.flushTo(target);
    tags.clear();
    declared.clear();
    used.clear();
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
    used.keySet().removeAll(known.getAll(used.keySet(), this::findStored).keySet());
    used.forEach(
        (id, number) -> {
          throw Restore.damaged(number, "no line declares the tag " + id);
        });
  }

  private Map<TagId, Boolean> findStored(Set<? extends TagId> ids) {
    Map<TagId, Boolean> found = new HashMap<>();
    stored.tags(Set.copyOf(ids)).forEach(tag -> found.put(tag.id(), true));
    if (found.size() < ids.size()) {
      stored.system().tags(Set.copyOf(ids)).forEach(tag -> found.put(tag.id(), true));
    }
    return found;
  }

  private static List<TagRef> refsOf(Tag tag) {
    return Stream.<TagRef>concat(Stream.of(tag.id()), tag.names().stream()).toList();
  }

  private static Refusal taken(long number, TagRef ref) {
    return Restore.damaged(number, "an earlier tag has the id or name '" + ref + "'");
  }
}
