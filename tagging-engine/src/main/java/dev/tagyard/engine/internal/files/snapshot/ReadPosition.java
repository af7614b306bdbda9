package dev.tagyard.engine.internal.files.snapshot;

import dev.tagyard.engine.internal.support.log.UnloggedChanges;
import dev.tagyard.port.Head;
import org.jspecify.annotations.Nullable;

/**
 * How far a tenant has been read. It includes the event's id, because sequences are reused after an
 * erasure, a restore or a failover.
 *
 * @param eventId null if the log has no event at the sequence
 * @param unlogged the last of the {@link UnloggedChanges}; null if it is not known, and so every
 *     record must be read again
 * @param erasure as in {@link UnloggedChanges}; null if it is not known, and so the log must be
 *     read again too
 */
public record ReadPosition(
    long sequence, @Nullable String eventId, @Nullable String unlogged, @Nullable String erasure) {
  /** At the tenant's head. */
  static ReadPosition of(StoredTenant tenant, UnloggedChanges unlogged) {
    Head head = tenant.head();
    return new ReadPosition(
        head.sequence(),
        tenant.eventId(head.sequence()).orElse(null),
        unlogged.last(),
        unlogged.erasure());
  }

  /** Whether the tenant's log is the one that was read, and still holds all that came after. */
  public boolean leadsTo(StoredTenant tenant) {
    return tenant.head().phase() == Head.Phase.OPEN
        && sequence <= tenant.head().sequence()
        && tenant.eventId(sequence).map(id -> id.equals(eventId)).orElse(true)
        && (sequence == tenant.head().sequence() || tenant.floor() <= sequence);
  }
}
