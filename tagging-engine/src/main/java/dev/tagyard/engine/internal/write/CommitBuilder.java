package dev.tagyard.engine.internal.write;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tagyard.api.json.Json;
import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Subtree;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.decision.Draft;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.engine.internal.catalog.Catalog;
import dev.tagyard.engine.internal.catalog.Subtrees;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.engine.internal.support.Ids;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.log.ClockSetbacks;
import dev.tagyard.engine.internal.support.log.Histories;
import dev.tagyard.engine.internal.support.log.UnloggedChanges;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.Write;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Collects one commit: the domain's {@link Draft}, plus documents, entries, hints and the next
 * head. Only commands that run alone may change those.
 */
public final class CommitBuilder {
  private final NodeClock clock;
  private final Ids ids;
  private final TenantId tenant;
  private final Head base;
  private final Catalog catalog;
  private final Loader loader;
  private final Draft draft;
  private final String version;

  private final List<Change<Document>> documents = new ArrayList<>();
  private final DocumentEdits edits;
  private final Receipts receipts;
  private final List<Write> entries = new ArrayList<>();
  private final Map<BackgroundTask, Instant> hints = new EnumMap<>(BackgroundTask.class);
  private @Nullable NextHead fenced;

  CommitBuilder(Loader loader, Head base, Catalog catalog, NodeClock clock, Ids ids) {
    this.clock = clock;
    this.ids = ids;
    this.tenant = loader.tenant();
    this.base = base;
    this.catalog = catalog;
    this.loader = loader;
    this.draft = new Draft(loader, clock.now(base), ids::next, Json.OBJECTS);
    this.edits = new DocumentEdits(loader);
    this.receipts = new Receipts(loader::receipt, draft.now());
    this.version = ids.next();
  }

  public TenantId tenant() {
    return tenant;
  }

  public Head base() {
    return base;
  }

  /** The version that the head will have. */
  public String version() {
    return version;
  }

  public Catalog catalog() {
    return catalog;
  }

  public Draft draft() {
    return draft;
  }

  public String newId() {
    return ids.next();
  }

  /** This node's time, which background work is scheduled by. The draft has the tenant's. */
  public Instant nodeTime() {
    return clock.now();
  }

  /** Stored keys, without this batch's changes. */
  public List<StoreKey> scan(Range range) {
    return loader.scan(range);
  }

  /** Stored documents of a kind whose number is limited, without this batch's changes. */
  public List<Document> documents(DocumentKind kind) {
    return loader.documents(kind);
  }

  /** Writes or deletes a document of a kind whose number is limited. */
  public void put(DocumentKind kind, String id, @Nullable String data) {
    Document current =
        documents(kind).stream()
            .filter(document -> document.id().equals(id))
            .findFirst()
            .orElse(null);
    if (!Objects.equals(current == null ? null : current.data(), data)) {
      documents.add(new Change<>(current, data == null ? null : kind.create(ids, id, data)));
    }
  }

  /** Writes a document whose id is new. */
  public void add(DocumentKind kind, String id, String data) {
    documents.add(Change.created(kind.create(ids, id, data)));
  }

  /** Unlike other documents, these may be changed by commands that share a commit. */
  public DocumentEdits edits() {
    return edits;
  }

  /** Writes keys in the engine's own keyspaces, each at most once in a commit. */
  public void write(List<Write> writes) {
    entries.addAll(writes);
  }

  /** Has a hint written for the task before the commit is sent. */
  public void markDue(BackgroundTask task, Instant at) {
    hints.merge(task, at, (first, second) -> first.isBefore(second) ? first : second);
  }

  /**
   * Commits even if nothing changes. Any commit that was in flight has then either been applied, or
   * will conflict and be decided again. A tenant that does not exist is left so.
   */
  public void fence() {
    fence(base.dueAt(), base.phase());
  }

  /** As {@link #fence()}, and gives the head this due time and phase. */
  public void fence(@Nullable Instant dueAt, Head.Phase phase) {
    fence(dueAt, phase, base.historyAfter());
  }

  /** As {@link #fence()}, and gives the head this {@link Head#historyAfter}. */
  public void extendHistoriesTo(long historyAfter) {
    fence(base.dueAt(), base.phase(), historyAfter);
  }

  private void fence(@Nullable Instant dueAt, Head.Phase phase, long historyAfter) {
    if (!base.isEmpty()) {
      fenced = new NextHead(base, dueAt, phase, historyAfter);
    }
  }

  Receipts receipts() {
    return receipts;
  }

  Map<BackgroundTask, Instant> hints() {
    return hints;
  }

  /** A point to {@link #rollBackTo}. */
  record Savepoint(
      int draft,
      int documents,
      int edits,
      int receipts,
      int entries,
      Map<BackgroundTask, Instant> hints,
      @Nullable NextHead fenced) {}

  Savepoint savepoint() {
    return new Savepoint(
        draft.savepoint(),
        documents.size(),
        edits.savepoint(),
        receipts.savepoint(),
        entries.size(),
        Map.copyOf(hints),
        fenced);
  }

  void rollBackTo(Savepoint savepoint) {
    draft.rollBackTo(savepoint.draft());
    documents.subList(savepoint.documents(), documents.size()).clear();
    edits.rollBackTo(savepoint.edits());
    receipts.rollBackTo(savepoint.receipts());
    entries.subList(savepoint.entries(), entries.size()).clear();
    hints.clear();
    hints.putAll(savepoint.hints());
    fenced = savepoint.fenced();
  }

  /** The commit for what has been decided; empty if that changes nothing. */
  Optional<Commit> build() {
    List<Change<Tag>> tags = ownTagChanges();
    List<Change<EntitySummary>> entities = draft.entityChanges();
    List<Change<Tagging>> taggings = draft.taggingChanges();
    documents.addAll(edits.changes(ids));
    entries.addAll(receipts.writes(version));
    if (fenced == null
        && Stream.of(draft.events(), tags, entities, taggings, documents, entries)
            .allMatch(List::isEmpty)) {
      return Optional.empty();
    }
    Instant recordedAt = recordingTime();
    noteUnloggedChanges(tags, entities);
    draft.subtreeChanges().forEach(this::putSubtree);
    var changes = new Changes(tags, entities, taggings, List.copyOf(documents), entries);
    List<Envelope> events = new ArrayList<>();
    draft
        .events()
        .forEach(
            event ->
                events.add(
                    Envelopes.envelope(event, base.sequence() + events.size() + 1, recordedAt)));
    Head next =
        requireNonNullElse(fenced, NextHead.of(base))
            .after(changes, events.size(), version, draft.now());
    Instant dueAt = next.dueAt();
    if (dueAt != null && !Times.reached(base.dueAt(), dueAt)) {
      markDue(BackgroundTask.TRANSITIONS, dueAt);
    }
    return Optional.of(new Commit(tenant, base, next, Histories.append(changes, events), events));
  }

  /**
   * Recording times never go back, even when this commit sets the tenant's time back. Such a commit
   * stores the time that was reached, and schedules a {@link BackgroundTask#CLOCK} repair.
   */
  private Instant recordingTime() {
    ClockSetbacks setbacks = catalog.settings().setbacks();
    if (draft.now().isBefore(base.time())) {
      setbacks = setbacks.with(base, draft.now());
      put(DocumentKind.CLOCK, ClockSetbacks.ID, setbacks.data());
      markDue(BackgroundTask.CLOCK, draft.now());
    }
    return Times.later(setbacks.reached(), draft.now());
  }

  private void putSubtree(TagId tag, Subtree subtree) {
    documents.add(
        new Change<>(
            loader.document(DocumentKind.SUBTREE, tag.value()),
            subtree.height() == 0
                ? null
                : DocumentKind.SUBTREE.create(ids, tag.value(), Subtrees.data(subtree))));
  }

  /** A merge can give a system tag aliases. They are this tenant's alone, and go in a document. */
  private List<Change<Tag>> ownTagChanges() {
    List<Change<Tag>> own = new ArrayList<>();
    for (Change<Tag> change : draft.tagChanges()) {
      Tag tag = change.latest();
      if (tag.kind() == TagKind.SYSTEM && !tenant.isSystem()) {
        put(
            DocumentKind.ALIASES,
            tag.id().value(),
            catalog.settings().aliasesAfter(requireNonNull(change.before()), tag));
      } else {
        own.add(change);
      }
    }
    return own;
  }

  private void noteUnloggedChanges(List<Change<Tag>> tags, List<Change<EntitySummary>> entities) {
    List<String> subjects = UnloggedChanges.subjectsOf(tags, entities, draft.events());
    if (!subjects.isEmpty()) {
      var earlier =
          UnloggedChanges.of(
              catalog.settings().document(DocumentKind.UNLOGGED, UnloggedChanges.ID));
      put(DocumentKind.UNLOGGED, UnloggedChanges.ID, earlier.dataWith(version, subjects));
    }
  }
}
