package dev.tagyard.port;

import dev.tagyard.domain.TenantId;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Stores keys and values under a head for each tenant, and decides nothing: it never reads a clock,
 * and checks nothing but versions.
 *
 * <p>Every method is thread-safe and returns without blocking. Its future completes in bounded
 * time, on any thread; if the store cannot be reached it fails with {@link StoreException}, except
 * that {@link #commit} reports an outcome.
 *
 * <p>Nothing crosses tenants. An unknown tenant reads as empty, and reading creates nothing. Values
 * come back equal to what was committed. A read that starts after a commit was acknowledged, or
 * after {@link #head} showed it, sees all of it, on any node. A read that overlaps a commit may see
 * part of it, but each value is whole; once any part has been seen, {@link #head} shows that commit
 * or a later one.
 *
 * <p>An adapter implements the abstract methods, here and in {@link RecordStore}, and overrides no
 * other.
 */
public interface TagRepository extends RecordStore {
  /** The tenant's head, or {@link Head#EMPTY}. */
  CompletableFuture<Head> head(TenantId tenant);

  /**
   * Makes the {@link Commit#writes}, appends the events, replaces the head and clears its claim:
   * all or none, whatever the size, even if the process dies halfway.
   *
   * <p>It does so only if the head's version is that of {@link Commit#base}, and the head has no
   * claim or the one that {@code base} has. So of the commits on one base at most one succeeds, not
   * all conflict, and a commit that is sent again is not applied twice.
   */
  CompletableFuture<CommitOutcome> commit(Commit commit);

  /**
   * Atomically sets the head's claim to {@code next} if it is {@code expected}, where null is no
   * claim. The version stays. An unknown tenant takes no claim.
   *
   * @return the head afterwards, whether or not the claim changed
   */
  CompletableFuture<Head> swapClaim(
      TenantId tenant, @Nullable String expected, @Nullable String next);

  /**
   * The first {@code limit} tenants after {@code after}, in order. It lists every tenant that has a
   * head, the system's too, and may list one whose first commit failed.
   */
  CompletableFuture<List<TenantId>> tenants(@Nullable TenantId after, int limit);

  /**
   * Atomically records that a tenant's task is due: the stored hint takes this one's token, and the
   * earlier of the two times. There is one hint for each tenant and task.
   */
  CompletableFuture<Void> markDue(DueHint hint);

  /** The first {@code limit} hints that are due at or before {@code until}, earliest first. */
  CompletableFuture<List<DueHint>> due(Instant until, int limit);

  /**
   * Atomically moves a hint to {@code next}, or removes it if that is null, provided that its token
   * is still {@code seen}'s.
   */
  CompletableFuture<Void> postponeDue(DueHint seen, @Nullable Instant next);

  /**
   * Removes a bounded part of a tenant whose head has this version, and does nothing to any other.
   * Any node may call it again, after any failure. The head goes last; after that the tenant reads
   * as unknown, with no events, floor or key in any keyspace, and is not listed. Its hints stay.
   *
   * @return true once the head no longer has this version
   */
  CompletableFuture<Boolean> purge(TenantId tenant, String version);
}
