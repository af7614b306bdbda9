package dev.tagyard.engine.internal.check;

import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.internal.walk.StoredTenant;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Goes through every key of every scan that a tenant's records can lead to. */
final class IndexWalk {
  private static final int PAGE = 500;

  /** More taggers than this take another pass over the taggings. */
  private static final int TAGGERS_PER_PASS = 100_000;

  private final StoredTenant tenant;
  private final Differences differences;
  private final Consumer<ScanKey> visitor;
  private final NavigableSet<Tagger> taggers = new TreeSet<>();
  private @Nullable Tagger taggersDone;
  private boolean taggersLeft;

  /** Also compares each tag's counts with the keys of its active taggings. */
  IndexWalk(StoredTenant tenant, Differences differences, Consumer<ScanKey> visitor) {
    this.tenant = tenant;
    this.differences = differences;
    this.visitor = visitor;
  }

  void run() {
    for (Scan scan : Scan.values()) {
      if (scan.partitionParts() == 0) {
        tenant.scan(Range.of(scan)).forEach(page -> page.forEach(this::visit));
      }
    }
    tenant.names().forEach(this::walkTags);
    if (!tenant.id().isSystem()) {
      tenant.system().names().forEach(this::walkTags);
    }
    walkEntities(List.of(Scan.OF_ENTITY, Scan.DUE_OF_ENTITY), this::visit);
    walkTaggers();
    while (taggersLeft) {
      taggersDone = taggers.last();
      taggersLeft = false;
      taggers.clear();
      walkEntities(List.of(Scan.OF_ENTITY), key -> note(key.tagger()));
      walkTaggers();
    }
  }

  private void visit(ScanKey key) {
    if (key.scan() == Scan.OF_ENTITY) {
      note(key.tagger());
    }
    visitor.accept(key);
  }

  /**
   * No scan lists the taggers of inactive taggings, so the first few not yet done are collected.
   */
  private void note(Tagger tagger) {
    if (taggersDone == null || tagger.compareTo(taggersDone) > 0) {
      taggers.add(tagger);
    }
    if (taggers.size() > TAGGERS_PER_PASS) {
      taggers.pollLast();
      taggersLeft = true;
    }
  }

  private void walkTaggers() {
    walk(
        taggers.stream().map(tagger -> Range.of(Scan.APPLIED_BY_TAGGER, tagger.id())).toList(),
        visitor);
  }

  private void walkEntities(List<Scan> scans, Consumer<ScanKey> action) {
    for (List<ScanKey> entities : tenant.scan(Range.of(Scan.ENTITIES))) {
      for (Scan scan : scans) {
        walk(
            entities.stream()
                .map(key -> Range.of(scan, key.part(Scan.Part.TYPE), key.part(Scan.Part.ID)))
                .toList(),
            action);
      }
    }
  }

  private void walkTags(List<ScanKey> names) {
    Map<TagId, TagName> tags = new LinkedHashMap<>();
    names.forEach(key -> tags.put(key.tag(), key.name()));
    walk(rangesOf(Scan.TAGGERS_OF_TAG, tags.keySet()), visitor);
    walk(rangesOf(Scan.APPLIED_WITH_TAG, tags.keySet()), visitor);
    Map<TagId, TagCounts> real = new HashMap<>();
    Map<TagId, EntityRef> lastEntity = new HashMap<>();
    walk(
        rangesOf(Scan.ENTITIES_OF_TAG, tags.keySet()),
        visitor.andThen(
            key -> {
              boolean sameEntity = key.entity().equals(lastEntity.put(key.tag(), key.entity()));
              real.merge(key.tag(), new TagCounts(sameEntity ? 0 : 1, 1), TagCounts::plus);
            }));
    Map<TagId, TagCounts> stored = tenant.counts(tags.keySet());
    tags.forEach(
        (id, name) -> {
          TagCounts noted = stored.getOrDefault(id, TagCounts.ZERO);
          TagCounts found = real.getOrDefault(id, TagCounts.ZERO);
          if (!noted.equals(found)) {
            differences.add(
                "the counts of '%s' are %d entities and %d taggings, and its index holds %d and %d",
                name, noted.entities(), noted.taggings(), found.entities(), found.taggings());
          }
        });
  }

  private static List<Range> rangesOf(Scan scan, Set<TagId> tags) {
    return tags.stream().map(tag -> Range.of(scan, tag.value())).toList();
  }

  private void walk(List<Range> all, Consumer<ScanKey> action) {
    for (int from = 0; from < all.size(); from += StoredTenant.FAN_OUT) {
      List<Range> ranges =
          all.subList(from, Math.min(all.size(), from + StoredTenant.FAN_OUT)).stream()
              .map(range -> range.limit(PAGE))
              .toList();
      List<List<ScanKey>> pages = tenant.firstPages(ranges);
      for (int i = 0; i < ranges.size(); i++) {
        tenant.scanOn(ranges.get(i), pages.get(i)).forEach(page -> page.forEach(action));
      }
    }
  }
}
