package dev.tagyard.engine.internal.files.check;

import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.job.Job;
import dev.tagyard.engine.internal.background.Jobs;
import dev.tagyard.engine.internal.files.Streams;
import dev.tagyard.engine.internal.files.snapshot.Spool;
import dev.tagyard.engine.internal.files.snapshot.StoredTenant;
import dev.tagyard.engine.internal.files.snapshot.TenantSnapshot;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.engine.internal.support.log.Histories;
import dev.tagyard.engine.internal.support.log.Sequences;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import java.util.List;

/**
 * Checks that each event is in its entity's history, and in no other. Chunks never change, so those
 * that are stored now include all that were at the snapshot's head, unless they have been trimmed,
 * or an erasure is moving them.
 */
final class HistoryCheck {
  private final StoredTenant tenant;
  private final TenantSnapshot snapshot;
  private final Differences differences;

  /** The entities that list each sequence, by sequence and then entity. */
  private final Spool.Table<String> listings;

  HistoryCheck(StoredTenant tenant, TenantSnapshot snapshot, Differences differences) {
    this.tenant = tenant;
    this.snapshot = snapshot;
    this.differences = differences;
    this.listings = snapshot.spool().textTable(entity -> entity);
  }

  void run() {
    snapshot.entities().all().forEach(summary -> add(summary.entity(), summary.recentEvents()));
    for (List<StoreKey> ends : Streams.each(tenant.scan(Range.of(Histories.CHUNK_ENDS)))) {
      tenant
          .values(ends.stream().map(Histories::chunkOf).toList())
          .forEach((key, chunk) -> add(key.entity(), chunk));
    }
    long after = Math.max(tenant.floor(), snapshot.head().historyAfter());
    snapshot.events().filter(event -> event.sequence() > after).forEach(this::check);
  }

  private void add(EntityRef entity, String sequences) {
    String name = entity.toString();
    Sequences.decode(sequences)
        .forEach(sequence -> listings.put(List.of(StoreKey.numberPart(sequence), name), name));
  }

  private void check(Envelope event) {
    List<String> listed = listings.under(List.of(StoreKey.numberPart(event.sequence()))).toList();
    if (!listed.equals(List.of(event.subject())) && isBeingErased(event)) {
      return;
    }
    if (Envelopes.entityOf(event).isPresent() && !listed.contains(event.subject())) {
      differences.add("the history of %s lacks event %d", event.subject(), event.sequence());
    }
    listed.stream()
        .filter(entity -> !entity.equals(event.subject()))
        .forEach(
            entity ->
                differences.add(
                    "the history of %s lists event %d, which is not about it",
                    entity, event.sequence()));
  }

  /** An erasure redacts an event first, and moves it to the pseudonym's history afterwards. */
  private boolean isBeingErased(Envelope event) {
    return Envelopes.entityOf(event).isPresent()
        && tenant
            .event(event.sequence())
            .filter(Envelopes::isRedacted)
            .filter(now -> !now.equals(event) || isErasureRunning())
            .isPresent();
  }

  private boolean isErasureRunning() {
    return snapshot
        .documents()
        .filter(document -> document.kind().equals(DocumentKind.RUNNING_JOB.word()))
        .anyMatch(job -> Jobs.read(job).kind() == Job.Kind.ERASE_ENTITY);
  }
}
