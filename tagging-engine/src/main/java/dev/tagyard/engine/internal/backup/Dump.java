package dev.tagyard.engine.internal.backup;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toCollection;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.engine.internal.node.DocumentKind;
import dev.tagyard.engine.internal.walk.EntityWalk;
import dev.tagyard.engine.internal.walk.StoredTenant;
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.LogPage;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a tenant out as the lines of a backup. The last comes only if it has not changed. */
final class Dump {
  static final int FORMAT = 1;

  private static final List<DocumentKind> KINDS =
      Stream.of(DocumentKind.values())
          .filter(DocumentKind::isBackedUp)
          .sorted(comparing(DocumentKind::word))
          .toList();

  private final StoredTenant tenant;
  private final Line.Sink sink;
  private long lines;

  private Dump(StoredTenant tenant, Line.Sink sink) {
    this.tenant = tenant;
    this.sink = sink;
  }

  static void run(StoredTenant tenant, Line.Sink sink) throws IOException {
    tenant.requireWhole();
    new Dump(tenant, sink).run();
  }

  private void run() throws IOException {
    emit(new Line.Start(FORMAT));
    if (!tenant.id().isSystem() && !tenant.head().isEmpty()) {
      neededTags();
    }
    for (List<ScanKey> names : tenant.names()) {
      for (Tag tag : tenant.tagsOf(names)) {
        emit(new Line.OfTag(tag));
      }
    }
    documents(this::emit);
    EntityWalk.run(tenant, this::entities);
    events();
    tenant.requireUnchanged();
    sink.accept(new Line.End(lines, tenant.head().sequence()));
  }

  /** The system tags that a tagging, a merge or a document names. */
  private void neededTags() throws IOException {
    List<ScanKey> candidates = new ArrayList<>();
    tenant.system().names().forEach(candidates::addAll);
    if (candidates.isEmpty()) {
      return;
    }
    Set<TagId> unnamed = candidates.stream().map(ScanKey::tag).collect(toCollection(HashSet::new));
    documents(line -> SystemTags.idsIn(((Line.OfDocument) line)).forEach(unnamed::remove));
    for (List<ScanKey> names : tenant.names()) {
      tenant.tagsOf(names).forEach(tag -> unnamed.remove(tag.mergingInto()));
    }
    List<List<ScanKey>> uses =
        tenant.firstPages(
            candidates.stream()
                .map(key -> Range.of(Scan.APPLIED_WITH_TAG, key.tag().value()).limit(1))
                .toList());
    uses.stream().flatMap(List::stream).forEach(key -> unnamed.remove(key.tag()));
    for (ScanKey key : candidates) {
      if (!unnamed.contains(key.tag())) {
        emit(new Line.NeededTag(key.tag(), key.name()));
      }
    }
  }

  private void documents(Line.Sink to) throws IOException {
    for (DocumentKind kind : KINDS) {
      for (List<Document> page : tenant.documents(kind.word())) {
        for (Document document : page) {
          to.accept(new Line.OfDocument(kind, document.id(), document.data()));
        }
      }
    }
  }

  private void entities(List<EntityWalk.Stretch> stretches) throws IOException {
    tenant.requireUnchanged();
    for (EntityWalk.Stretch stretch : stretches) {
      if (stretch.isFirst()) {
        emit(new Line.OfEntity(stretch.entity()));
      }
      for (Tagging tagging : stretch.taggings()) {
        emit(new Line.OfTagging(tagging));
      }
    }
  }

  private void events() throws IOException {
    long last = tenant.head().sequence();
    LogPage page = tenant.eventsAfter(0);
    long position = page.events().isEmpty() ? page.floor() : page.events().get(0).sequence() - 1;
    while (position < last) {
      if (page.events().isEmpty()) {
        throw gapAfter(position);
      }
      for (Envelope event : page.events()) {
        if (event.sequence() != position + 1) {
          throw gapAfter(position);
        }
        position++;
        emit(new Line.OfEvent(event));
      }
      page = tenant.eventsAfter(position);
    }
  }

  private Refusal gapAfter(long sequence) {
    return tenant.hasChanged() || tenant.floor() > sequence
        ? tenant.changed()
        : Code.STORE_UNAVAILABLE.refusal(
            "the log of tenant '%s' lacks event %d; run check", tenant.id(), sequence + 1);
  }

  private void emit(Line line) throws IOException {
    sink.accept(line);
    lines++;
  }
}
