package dev.tagyard.engine.internal.files.backup;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.internal.files.Await;
import dev.tagyard.engine.internal.files.snapshot.StoreHandle;
import dev.tagyard.engine.internal.files.snapshot.StoredTenant;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.PendingCounts;
import dev.tagyard.engine.internal.support.log.Histories;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import dev.tagyard.port.Head.Phase;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tenant that a restore writes to. Its head says RESTORING until the last commit, so nobody is
 * served from it, and a later restore may take it over.
 */
final class RestoreTarget {
  private static final int MAX_ATTEMPTS = 8;

  private final StoreHandle store;
  private final TenantId tenant;
  private Head head;

  private RestoreTarget(StoreHandle store, TenantId tenant, Head head) {
    this.store = store;
    this.tenant = tenant;
    this.head = head;
  }

  /** Claims a tenant that is empty, or that another restore left unfinished. */
  static RestoreTarget claim(StoreHandle store, TenantId tenant) {
    var found = new StoredTenant(store, tenant, Progress.NONE);
    requireFree(found);
    var target = new RestoreTarget(store, tenant, found.head());
    if (!found.head().isEmpty()) {
      target.commit(Changes.NONE, List.of()); // Makes the earlier restore's commits conflict.
      target.discard();
    }
    target.commit(Changes.NONE, List.of());
    return target;
  }

  /** Opens an existing copy for an update. The first commit makes it unavailable until reopened. */
  static RestoreTarget resume(StoreHandle store, StoredTenant copy) {
    Await.result(store.clock().requireInStep());
    return new RestoreTarget(store, copy.id(), copy.head());
  }

  static void requireFree(StoredTenant tenant) {
    if (tenant.head().phase() == Phase.ERASING) {
      tenant.requireOpen();
    }
    if (isOccupied(tenant)) {
      throw Code.PRECONDITION_FAILED.refusal(
          "tenant '%s' is not empty; restore into a new tenant, or erase this one first",
          tenant.id());
    }
  }

  /** Whether the tenant is open, and holds anything that a backup would contain. */
  static boolean isOccupied(StoredTenant tenant) {
    return tenant.head().phase() == Phase.OPEN
        && !tenant.head().isEmpty()
        && (tenant.head().sequence() > 0
            || tenant.head().tagCount() > 0
            || !tenant.firstPage(Range.of(Keyspace.ENTITIES).limit(1)).isEmpty()
            || Stream.of(DocumentKind.values())
                .filter(DocumentKind::isBackedUp)
                .anyMatch(kind -> tenant.documents(kind).findAny().isPresent()));
  }

  void commit(Changes changes, List<Envelope> events) {
    Changes counted =
        Await.result(
            store
                .repository()
                .withCounts(tenant, changes)
                .thenCompose(
                    all ->
                        PendingCounts.addTo(
                            all, store.repository(), tenant, CompletableFuture.allOf())));
    send(
        restoring(head.sequence() + events.size()),
        Histories.appendAsChunks(counted, events),
        events);
  }

  /** Starts the log after events that the backup no longer holds. */
  void skipTo(long sequence) {
    if (sequence > head.sequence()) {
      send(restoring(sequence), Changes.NONE, List.of());
      Await.result(store.events().trim(tenant, sequence));
    }
  }

  /** Makes the tenant available, and schedules its background work. */
  void open(Instant time, @Nullable Instant dueAt, long tagCount) {
    String version = store.ids().next();
    Await.result(store.hints().markAll(tenant, store.clock().now()));
    send(
        new Head(
            version,
            head.sequence(),
            time,
            dueAt,
            tagCount,
            version,
            version,
            Phase.OPEN,
            null,
            head.historyAfter()),
        Changes.NONE,
        List.of());
  }

  /** Removes what has been written, unless another restore has taken it over. */
  void discard() {
    boolean gone = head.phase() != Phase.RESTORING;
    while (!gone) {
      gone = Await.result(store.repository().purge(tenant, head.version()));
    }
    head = Head.EMPTY;
  }

  private Head restoring(long sequence) {
    return new Head(
        store.ids().next(),
        sequence,
        Instant.EPOCH,
        null,
        0,
        "",
        "",
        Phase.RESTORING,
        null,
        head.historyAfter());
  }

  /** Retries a commit until the head shows its outcome. The version check makes retries safe. */
  private void send(Head next, Changes changes, List<Envelope> events) {
    Await.result(store.clock().requireInStep());
    for (int failures = 0; failures < MAX_ATTEMPTS; failures++) {
      CommitOutcome outcome =
          Await.result(store.repository().commit(new Commit(tenant, head, next, changes, events)));
      Head seen =
          outcome == CommitOutcome.COMMITTED ? next : Await.result(store.repository().head(tenant));
      if (seen.version().equals(next.version())) {
        head = next;
        return;
      }
      if (!seen.version().equals(head.version())) {
        if (outcome == CommitOutcome.UNKNOWN && next.phase() == Phase.OPEN) {
          throw Code.OUTCOME_UNKNOWN.refusal(
              "the store did not confirm the restore of tenant '%s'; read it to find out", tenant);
        }
        throw Code.PRECONDITION_FAILED.refusal(
            "something else wrote to tenant '%s' during the restore; stop it, and restore again",
            tenant);
      }
      head = seen; // Includes any claim left by a writer that conflicted with this restore.
      Await.backOff(failures);
    }
    throw Code.STORE_UNAVAILABLE.refusal(
        "the store does not take the writes to tenant '%s'; restore it again later", tenant);
  }
}
