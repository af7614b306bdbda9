package dev.tagyard.engine.internal.files.check;

import dev.tagyard.api.json.Json;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.Tally;
import dev.tagyard.engine.internal.files.Streams;
import dev.tagyard.engine.internal.files.snapshot.Spool;
import dev.tagyard.engine.internal.files.snapshot.TagCountTable;
import dev.tagyard.engine.internal.files.snapshot.TenantSnapshot;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Checks summaries, counts and the head against the records that they are derived from. */
final class RecordCheck {
  private final TenantSnapshot snapshot;
  private final Predicate<TagId> tagExists;
  private final Differences differences;
  private final TagCountTable realCounts;
  private final Spool.Table<TagId> nameOwners;

  RecordCheck(
      TenantSnapshot snapshot, Predicate<TagId> tagExists, Spool spool, Differences differences) {
    this.snapshot = snapshot;
    this.tagExists = tagExists;
    this.differences = differences;
    this.realCounts = new TagCountTable(spool);
    this.nameOwners = spool.textTable(TagId::new);
  }

  void run(Collection<Tag> systemTags) {
    snapshot.entities().all().forEach(this::checkEntity);
    systemTags.forEach(this::checkCounts);
    long tagCount = 0;
    for (Tag tag : Streams.each(snapshot.tags().all())) {
      checkCounts(tag);
      tag.names().forEach(name -> checkOwner(name, tag.id()));
      tagCount++;
    }
    if (tagCount != snapshot.head().tagCount()) {
      differences.add(
          "the head counts %d tags, and there are %d", snapshot.head().tagCount(), tagCount);
    }
  }

  private void checkCounts(Tag tag) {
    TagCounts stored = snapshot.counts().get(tag.id());
    TagCounts real = realCounts.get(tag.id());
    if (!stored.equals(real)) {
      differences.add(
          "the counts of '%s' are %d entities and %d taggings, and it has %d and %d",
          tag.name(), stored.entities(), stored.taggings(), real.entities(), real.taggings());
    }
    long pending = snapshot.counts().pending(tag.id());
    if (pending != realCounts.pending(tag.id())) {
      differences.add(
          "'%s' counts %d pending taggings, and has %d",
          tag.name(), pending, realCounts.pending(tag.id()));
    }
  }

  private void checkOwner(TagName name, TagId tag) {
    List<String> key = List.of(name.value());
    nameOwners
        .get(key)
        .ifPresent(
            first -> differences.add("the name '%s' belongs to both %s and %s", name, first, tag));
    nameOwners.put(key, tag);
  }

  private void checkEntity(EntitySummary entity) {
    checkState(entity);
    Map<TagId, Tally> tallies = new HashMap<>();
    for (Tagging tagging : Streams.each(snapshot.taggingsOf(entity.entity()))) {
      tallies.merge(tagging.tag(), Tally.of(tagging), Tally::plus);
      if (tagging.status() == Status.PENDING) {
        realCounts.putPending(tagging.tag(), realCounts.pending(tagging.tag()) + 1);
      }
      checkDue(tagging, entity.dueAt(), "its summary");
      checkDue(tagging, snapshot.head().dueAt(), "the head");
    }
    tallies.forEach(
        (tag, tally) -> {
          realCounts.put(tag, realCounts.get(tag).plus(tally.counts()));
          if (!tagExists.test(tag)) {
            differences.add("%s has the tag %s, which is missing", entity.entity(), tag);
          }
        });
    checkTallies(entity, tallies);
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

  private void checkDue(Tagging tagging, @Nullable Instant stored, String where) {
    Instant due = tagging.dueAt();
    if (due != null && !Times.reached(stored, due)) {
      differences.add(
          "%s has a tagging that is due at %s, and %s expects none by then",
          tagging.entity(), due, where);
    }
  }

  private void checkTallies(EntitySummary entity, Map<TagId, Tally> tallies) {
    if (!entity.tallies().equals(tallies)) {
      Set<TagId> tags = new TreeSet<>(tallies.keySet());
      tags.addAll(entity.tallies().keySet());
      for (TagId tag : tags) {
        Tally stored = entity.tally(tag);
        Tally real = tallies.getOrDefault(tag, Tally.NONE);
        if (!stored.equals(real)) {
          differences.add(
              "the summary of %s counts %d taggings of %s, %d active, and it has %d, %d active",
              entity.entity(), stored.stored(), tag, stored.active(), real.stored(), real.active());
        }
      }
    }
  }
}
