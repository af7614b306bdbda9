package dev.tagyard.engine.internal.check;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.Tally;
import dev.tagyard.engine.internal.json.Json;
import dev.tagyard.engine.internal.walk.EntityWalk;
import dev.tagyard.engine.internal.walk.StoredTenant;
import dev.tagyard.engine.internal.walk.VisibleTags;
import dev.tagyard.port.ScanKey;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks tags, entities and the head against the records that they are derived from. */
final class RecordCheck {
  private final StoredTenant tenant;
  private final Differences differences;
  private final Consumer<ScanKey> dueKeys;
  private final VisibleTags visibleTags;
  private final Map<TagId, Tally> tallies = new HashMap<>();
  private @Nullable EntitySummary entity;

  /** Gives {@code dueKeys} each scan key that the records should have. */
  RecordCheck(StoredTenant tenant, Differences differences, Consumer<ScanKey> dueKeys) {
    this.tenant = tenant;
    this.differences = differences;
    this.dueKeys = dueKeys;
    this.visibleTags = new VisibleTags(tenant);
  }

  void run() {
    long tagCount = 0;
    for (List<ScanKey> names : tenant.names()) {
      List<Tag> tags = tenant.tagsOf(names);
      checkNames(tags);
      tagCount += tags.size();
    }
    if (tagCount != tenant.head().tagCount()) {
      differences.add(
          "the head counts %d tags, and there are %d", tenant.head().tagCount(), tagCount);
    }
    EntityWalk.run(tenant, this::checkEntities);
    finishEntity();
  }

  private void checkNames(List<Tag> tags) {
    Set<Tag> found = Set.copyOf(tenant.tagsNamed(tags.stream().map(Tag::name).toList()));
    Map<TagName, TagId> owners = new HashMap<>();
    Stream.concat(
            found.stream(),
            tenant
                .tagsNamed(tags.stream().flatMap(tag -> tag.aliases().stream()).toList())
                .stream())
        .forEach(tag -> tag.names().forEach(name -> claim(owners, name, tag)));
    for (Tag tag : tags) {
      ScanKey.allOf(tag).forEach(dueKeys);
      tag.names().forEach(name -> claim(owners, name, tag));
      if (!found.contains(tag)) {
        differences.add("the name '%s' does not lead to its tag %s", tag.name(), tag.id());
      }
    }
  }

  private void claim(Map<TagName, TagId> owners, TagName name, Tag tag) {
    TagId first = owners.putIfAbsent(name, tag.id());
    if (first != null && !first.equals(tag.id())) {
      differences.add("the name '%s' belongs to both %s and %s", name, first, tag.id());
    }
  }

  private void checkEntities(List<EntityWalk.Stretch> stretches) {
    Set<TagId> known =
        visibleTags
            .find(
                stretches.stream()
                    .flatMap(stretch -> stretch.taggings().stream())
                    .map(Tagging::tag)
                    .toList())
            .keySet();
    for (EntityWalk.Stretch stretch : stretches) {
      if (stretch.isFirst()) {
        finishEntity();
        entity = stretch.entity();
        ScanKey.allOf(stretch.entity()).forEach(dueKeys);
        checkState(stretch.entity());
      }
      for (Tagging tagging : stretch.taggings()) {
        tallies.merge(tagging.tag(), Tally.of(tagging), Tally::plus);
        ScanKey.allOf(tagging).forEach(dueKeys);
        checkDue(tagging, stretch.entity().dueAt(), "its summary");
        checkDue(tagging, tenant.head().dueAt(), "the head");
        if (!known.contains(tagging.tag())) {
          differences.add("%s has the tag %s, which is missing", tagging.entity(), tagging.tag());
        }
      }
    }
  }

  private void checkState(EntitySummary summary) {
    JsonText state = summary.state();
    if (state == null) {
      return;
    }
    try {
      Json.stored("it", state.text());
    } catch (Refusal refusal) {
      differences.add("the state of %s is not a JSON object", summary.entity());
    }
  }

  private void checkDue(Tagging tagging, @Nullable Instant noted, String where) {
    Instant due = tagging.dueAt();
    if (due != null && !Times.reached(noted, due)) {
      differences.add(
          "%s has a tagging that is due at %s, and %s expects none by then",
          tagging.entity(), due, where);
    }
  }

  private void finishEntity() {
    if (entity != null && !entity.tallies().equals(tallies)) {
      Set<TagId> tags = new TreeSet<>(tallies.keySet());
      tags.addAll(entity.tallies().keySet());
      for (TagId tag : tags) {
        Tally noted = entity.tally(tag);
        Tally real = tallies.getOrDefault(tag, Tally.NONE);
        if (!noted.equals(real)) {
          differences.add(
              "the summary of %s counts %d taggings of %s, %d active, and it has %d, %d active",
              entity.entity(), noted.stored(), tag, noted.active(), real.stored(), real.active());
        }
      }
    }
    tallies.clear();
  }
}
