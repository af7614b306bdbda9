package dev.tagyard.engine.internal.files.backup;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Pace;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Collects the records of a restore or a copy until they fill one commit. */
final class CommitBuffer {
  private static final int CHARS_PER_UNIT = 1024;

  private final int budget;
  private final List<Change<Tag>> tags = new ArrayList<>();
  private final List<Change<EntitySummary>> entities = new ArrayList<>();
  private final List<Change<Tagging>> taggings = new ArrayList<>();
  private final List<Change<Document>> documents = new ArrayList<>();
  private final List<Envelope> events = new ArrayList<>();
  private int weight;

  CommitBuffer(Pace pace) {
    this.budget = pace.commitBudget();
  }

  void addTag(Change<Tag> change) {
    weight += change.latest().aliases().size();
    add(tags, change, change.latest().description() + change.latest().metadata());
  }

  void addEntity(Change<EntitySummary> change) {
    add(entities, change, String.valueOf(change.latest().state()));
  }

  void addTagging(Change<Tagging> change) {
    add(taggings, change, change.latest().metadata().text());
  }

  void addDocument(Change<Document> change) {
    add(documents, change, change.latest().data());
  }

  void addEvent(Envelope event) {
    add(events, event, event.data());
  }

  boolean isFull() {
    return weight >= budget;
  }

  /** Commits and clears what it holds. Returns false if that is nothing. */
  boolean flushTo(RestoreTarget target) {
    if (weight == 0) {
      return false;
    }
    target.commit(
        new Changes(
            List.copyOf(tags),
            List.copyOf(entities),
            List.copyOf(taggings),
            List.copyOf(documents)),
        List.copyOf(events));
    Stream.of(tags, entities, taggings, documents, events).forEach(List::clear);
    weight = 0;
    return true;
  }

  private <T> void add(List<T> list, T item, String text) {
    list.add(item);
    weight += 1 + text.length() / CHARS_PER_UNIT;
  }
}
