package dev.tagyard.engine.internal.files.backup;

import static java.util.Comparator.comparing;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.engine.internal.files.Streams;
import dev.tagyard.engine.internal.files.snapshot.DocumentReferences;
import dev.tagyard.engine.internal.files.snapshot.TenantSnapshot;
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Turns a snapshot into the lines of a backup. */
final class BackupWriter {
  static final int FORMAT = 2;

  private final TenantSnapshot snapshot;
  private final Line.Sink sink;
  private long lines;

  private BackupWriter(TenantSnapshot snapshot, Line.Sink sink) {
    this.snapshot = snapshot;
    this.sink = sink;
  }

  static void run(TenantSnapshot snapshot, Map<TagId, Tag> systemTags, Line.Sink sink)
      throws IOException {
    new BackupWriter(snapshot, sink).run(systemTags);
  }

  /** The documents that belong in a backup. */
  static Stream<Document> documentsOf(TenantSnapshot snapshot) {
    return snapshot
        .documents()
        .filter(document -> DocumentReferences.kindOf(document).isBackedUp());
  }

  private void run(Map<TagId, Tag> systemTags) throws IOException {
    emit(new Line.Start(FORMAT));
    emit(namedAmong(systemTags).map(tag -> new Line.NeededTag(tag.id(), tag.name())));
    emit(snapshot.tagsByName().map(Line.OfTag::new));
    emit(
        documentsOf(snapshot)
            .map(it -> new Line.OfDocument(DocumentReferences.kindOf(it), it.id(), it.data())));
    for (EntitySummary entity : Streams.each(snapshot.entities().all())) {
      emit(new Line.OfEntity(entity));
      emit(snapshot.taggingsOf(entity.entity()).map(Line.OfTagging::new));
    }
    events();
    sink.accept(new Line.End(lines, snapshot.head().sequence(), true));
  }

  /** The system tags that a tagging, a tag or a document refers to, sorted by name. */
  private Stream<Tag> namedAmong(Map<TagId, Tag> systemTags) {
    if (systemTags.isEmpty()) {
      return Stream.empty();
    }
    Set<TagId> unnamed = new HashSet<>(systemTags.keySet());
    documentsOf(snapshot).flatMap(DocumentReferences::tagIdsIn).forEach(unnamed::remove);
    snapshot
        .tags()
        .all()
        .flatMap(tag -> Stream.of(tag.mergingInto(), tag.parent()))
        .forEach(unnamed::remove);
    snapshot.taggings().all().forEach(tagging -> unnamed.remove(tagging.tag()));
    return systemTags.values().stream()
        .filter(tag -> !unnamed.contains(tag.id()))
        .sorted(comparing(Tag::name));
  }

  private void events() throws IOException {
    long position = snapshot.floor();
    for (Envelope event : Streams.each(snapshot.events())) {
      if (event.sequence() != position + 1) {
        break;
      }
      emit(new Line.OfEvent(event));
      position++;
    }
    if (position != snapshot.head().sequence()) {
      throw Code.STORE_UNAVAILABLE.refusal(
          "the log of tenant '%s' lacks event %d; run check", snapshot.id(), position + 1);
    }
  }

  private void emit(Stream<? extends Line> some) throws IOException {
    for (Line line : Streams.each(some)) {
      emit(line);
    }
  }

  private void emit(Line line) throws IOException {
    sink.accept(line);
    lines++;
  }
}
