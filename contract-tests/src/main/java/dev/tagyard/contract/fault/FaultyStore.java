package dev.tagyard.contract.fault;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A store that fails when a test says so, and only as the ports allow a real one to. Each fault
 * that is planned for "the next commit" is used once, in the order of planning.
 */
public final class FaultyStore extends ForwardingStore {
  private final Queue<Function<Commit, CompletableFuture<CommitOutcome>>> planned =
      new ConcurrentLinkedQueue<>();
  private final AtomicLong readsToFail = new AtomicLong();
  private final AtomicLong commitAttempts = new AtomicLong();
  private volatile boolean unreachable;
  private volatile boolean droppingWakeUps;

  /** Closing this closes {@code store}. */
  public FaultyStore(Store store) {
    super(store);
  }

  public void failNextCommit(CommitFault fault) {
    planned.add(
        commit ->
            switch (fault) {
              case REFUSED -> completedFuture(CommitOutcome.UNAVAILABLE);
              case REQUEST_LOST -> completedFuture(CommitOutcome.UNKNOWN);
              case REPLY_LOST -> super.commit(commit).thenApply(lost -> CommitOutcome.UNKNOWN);
            });
  }

  /** The next commit reaches the store only once it is released; its caller waits. */
  public HeldCommit holdNextCommit() {
    var held = new HeldCommit();
    planned.add(commit -> held.hold(commit, () -> super.commit(commit)));
    return held;
  }

  /** The next commit reaches the store at once, but its caller hears only once it is released. */
  public HeldCommit holdNextReply() {
    var held = new HeldCommit();
    planned.add(
        commit ->
            super.commit(commit)
                .thenCompose(reply -> held.hold(commit, () -> completedFuture(reply))));
    return held;
  }

  /** The next commit is {@code UNKNOWN} at once, and reaches the store once it is released. */
  public HeldCommit landNextCommitLate() {
    var held = new HeldCommit();
    planned.add(
        commit -> {
          held.hold(commit, () -> super.commit(commit));
          return completedFuture(CommitOutcome.UNKNOWN);
        });
    return held;
  }

  /** This many reads fail, of any kind. */
  public void failNextReads(long count) {
    readsToFail.set(count);
  }

  /** Until {@link #heal}, every call fails and no wake-up arrives. */
  public void disconnect() {
    unreachable = true;
  }

  /** Until {@link #heal}, no wake-up arrives. */
  public void dropWakeUps() {
    droppingWakeUps = true;
  }

  /** Ends every fault, and forgets those that were planned. What is being held stays held. */
  public void heal() {
    planned.clear();
    readsToFail.set(0);
    unreachable = false;
    droppingWakeUps = false;
  }

  /** How many times {@link #commit} has been called. */
  public long commitAttempts() {
    return commitAttempts.get();
  }

  @Override
  public CompletableFuture<CommitOutcome> commit(Commit commit) {
    commitAttempts.incrementAndGet();
    if (unreachable) {
      return completedFuture(CommitOutcome.UNAVAILABLE);
    }
    var fault = planned.poll();
    return fault == null ? super.commit(commit) : fault.apply(commit);
  }

  @Override
  public void onGrowth(Consumer<TenantId> listener) {
    super.onGrowth(
        tenant -> {
          if (!droppingWakeUps && !unreachable) {
            listener.accept(tenant);
          }
        });
  }

  @Override
  protected <T> CompletableFuture<T> aroundRead(Supplier<CompletableFuture<T>> call) {
    boolean fails = unreachable || readsToFail.getAndUpdate(left -> Math.max(0, left - 1)) > 0;
    return fails ? failure() : call.get();
  }

  @Override
  protected <T> CompletableFuture<T> aroundWrite(Supplier<CompletableFuture<T>> call) {
    return unreachable ? failure() : call.get();
  }

  private static <T> CompletableFuture<T> failure() {
    return CompletableFuture.failedFuture(
        new StoreException("the store is unreachable, as the test planned"));
  }
}
