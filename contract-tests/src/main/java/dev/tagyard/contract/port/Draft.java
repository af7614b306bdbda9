package dev.tagyard.contract.port;

import static java.util.stream.Collectors.groupingBy;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.Tally;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A commit in the making, on what its tenant should hold. As the engine would, it fills in each
 * record's {@code before}, and keeps the entities' tallies in step with their taggings.
 */
public final class Draft {
  private final TestTenant tenant;
  private final ExpectedRecords records;
  private final String version;
  private final List<Change<Tag>> tags = new ArrayList<>();
  private final Map<EntityRef, Change<EntitySummary>> entities = new LinkedHashMap<>();
  private final List<Change<Tagging>> taggings = new ArrayList<>();
  private final List<Change<Document>> documents = new ArrayList<>();
  private final List<Write> entries = new ArrayList<>();
  private final List<Envelope> events = new ArrayList<>();
  private Head.Phase phase = Head.Phase.OPEN;

  Draft(TestTenant tenant, ExpectedRecords records, String version) {
    this.version = version;
    this.tenant = tenant;
    this.records = records;
  }

  public Draft put(Tag tag) {
    tags.add(records.tags.put(tag));
    return this;
  }

  public Draft put(EntitySummary entity) {
    entities.put(entity.entity(), records.entities.put(entity));
    return this;
  }

  public Draft put(Tagging tagging) {
    taggings.add(records.taggings.put(tagging));
    return this;
  }

  public Draft put(Document document) {
    documents.add(records.documents.put(document));
    return this;
  }

  public Draft delete(Tag stored) {
    tags.add(Change.deleted(stored));
    return this;
  }

  public Draft delete(EntityRef entity) {
    entities.put(entity, Change.deleted(records.entities.get(entity).orElseThrow()));
    return this;
  }

  public Draft delete(Tagging stored) {
    taggings.add(Change.deleted(stored));
    return this;
  }

  public Draft delete(Document stored) {
    documents.add(Change.deleted(stored));
    return this;
  }

  /** Writes a key that no record implies. */
  public Draft write(Write write) {
    records.mentionedEntries.add(write.key());
    entries.add(write);
    return this;
  }

  public Draft event(String subject, String data) {
    long sequence = records.head.sequence() + events.size() + 1;
    events.add(Samples.event(sequence, version + "-" + sequence, subject, data));
    return this;
  }

  public Draft events(int count) {
    IntStream.range(0, count).forEach(i -> event("deal:42", "{\"n\":" + i + "}"));
    return this;
  }

  /**
   * Adds one record of each kind, entries and an event, all told apart from others by {@code
   * number}.
   */
  public Draft oneOfEach(int number) {
    return put(Samples.tag(number, "name-" + number, "alias-" + number))
        .put(Samples.scheduled(Samples.deal("d" + number), number, "ann"))
        .put(Samples.document("doc-" + number, version))
        .write(Write.put(Samples.NOTES.key("note-" + number), version))
        .write(
            Write.put(
                Samples.VISITS.key("deal", "d" + number, StoreKey.numberPart(number)), version))
        .write(Write.put(Samples.LINKS.key(Samples.tagId(number).value(), "link"), ""))
        .events(1);
  }

  public Draft phase(Head.Phase newPhase) {
    phase = newPhase;
    return this;
  }

  /** The commit, not yet sent. */
  public Commit build() {
    Head base = records.head;
    long sequence = base.sequence() + events.size();
    var next =
        new Head(
            version,
            sequence,
            Samples.NOON.plusMillis(sequence),
            null,
            0,
            version,
            "",
            phase,
            null);
    var changes =
        new Changes(
                List.copyOf(tags),
                summaries(),
                List.copyOf(taggings),
                List.copyOf(documents),
                List.copyOf(entries))
            .withCounts(records.counts());
    return new Commit(tenant.id(), base, next, changes, List.copyOf(events));
  }

  /** Sends the commit, which must succeed. */
  public Commit commit() {
    Commit commit = build();
    tenant.commit(commit);
    return commit;
  }

  private List<Change<EntitySummary>> summaries() {
    var summaries = new LinkedHashMap<>(entities);
    taggings.stream()
        .collect(groupingBy(change -> change.latest().entity()))
        .forEach(
            (entity, changes) ->
                summaries.computeIfAbsent(
                    entity, it -> records.entities.put(tallied(it, changes))));
    return List.copyOf(summaries.values());
  }

  private EntitySummary tallied(EntityRef entity, List<Change<Tagging>> changes) {
    EntitySummary old = records.entities.get(entity).orElse(EntitySummary.unknown(entity));
    Map<TagId, Tally> tallies = new HashMap<>(old.tallies());
    for (Change<Tagging> change : changes) {
      Tally difference = Tally.of(change.after()).minus(Tally.of(change.before()));
      tallies.merge(change.latest().tag(), difference, Tally::plus);
    }
    tallies.values().removeIf(Tally.NONE::equals);
    return new EntitySummary(
        entity, tallies, old.state(), old.holdingRules(), null, Samples.NOON, version);
  }
}
