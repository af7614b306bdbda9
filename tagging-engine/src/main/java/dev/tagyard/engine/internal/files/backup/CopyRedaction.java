package dev.tagyard.engine.internal.files.backup;

import static java.util.Objects.requireNonNull;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.engine.internal.files.Await;
import dev.tagyard.engine.internal.files.Streams;
import dev.tagyard.engine.internal.files.snapshot.StoreHandle;
import dev.tagyard.engine.internal.files.snapshot.StoredTenant;
import dev.tagyard.engine.internal.files.snapshot.TenantSnapshot;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.engine.internal.support.log.Histories;
import dev.tagyard.engine.internal.support.log.UnloggedChanges;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.Write;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Carries a tenant's redactions to the events and histories that its copy already has. */
final class CopyRedaction {
  /** Moving a chunk writes four keys. */
  private static final int KEYS_PER_CHUNK = 4;

  private final StoreHandle store;
  private final StoredTenant copy;
  private final RestoreTarget target;
  private final int chunksPerCommit;
  private boolean written;

  private record Rename(String subject, String pseudonym) {}

  CopyRedaction(StoreHandle store, StoredTenant copy, RestoreTarget target) {
    this.store = store;
    this.copy = copy;
    this.target = target;
    this.chunksPerCommit = Math.max(1, store.pace().commitBudget() / KEYS_PER_CHUNK);
  }

  /** Takes a whole snapshot of the source. Returns whether it committed anything. */
  boolean apply(TenantSnapshot source) {
    // No kept event shows whether the entity of a trimmed one has been erased.
    for (List<StoreKey> ends :
        Streams.each(copy.scan(Histories.endsThrough(source.floor()).limit(chunksPerCommit)))) {
      commit(Histories.deletionsOf(ends));
    }
    for (List<Envelope> page : Streams.each(copy.keptEvents())) {
      redact(
          page.stream()
              .map(held -> new Change<>(held, source.event(held.sequence()).orElse(held)))
              .filter(change -> Envelopes.isRedacted(change.latest()))
              .filter(change -> !change.latest().equals(change.before()))
              .toList());
    }
    if (written) {
      noteErasure();
    }
    return written;
  }

  private void redact(List<Change<Envelope>> changes) {
    if (changes.isEmpty()) {
      return;
    }
    commit(List.of()); // Closes the copy, so that an interrupted update is not served.
    Map<Rename, Long> lastOfEach = new LinkedHashMap<>();
    for (Change<Envelope> change : changes) {
      var rename = new Rename(requireNonNull(change.before()).subject(), change.latest().subject());
      if (!rename.subject().equals(rename.pseudonym())) {
        lastOfEach.put(rename, change.latest().sequence());
      }
    }
    lastOfEach.forEach(this::moveHistory);
    Await.result(store.events().replace(copy.id(), changes));
  }

  private void moveHistory(Rename rename, long through) {
    EntityRef pseudonym = EntityRef.parse(rename.pseudonym());
    copy.scan(Histories.chunksOf(EntityRef.parse(rename.subject())).limit(chunksPerCommit))
        .map(keys -> Histories.movesOf(copy.values(keys), through, pseudonym))
        .takeWhile(moves -> !moves.isEmpty())
        .forEach(this::commit);
  }

  /** A copy that has been served has unlogged changes of its own, and may be followed in turn. */
  private void noteErasure() {
    Document before = copy.documents(DocumentKind.UNLOGGED).findFirst().orElse(null);
    String data = UnloggedChanges.afresh(store.ids().next()).data();
    Document after = DocumentKind.UNLOGGED.create(store.ids(), UnloggedChanges.ID, data);
    target.commit(
        new Changes(List.of(), List.of(), List.of(), List.of(new Change<>(before, after))),
        List.of());
  }

  private void commit(List<Write> writes) {
    target.commit(Changes.NONE.with(writes), List.of());
    written = true;
  }
}
