package dev.tagyard.engine.internal.support.memory;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.async.Futures;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * The part of the {@link MemoryBudget} that one piece of work holds. Work that holds little may
 * wait for more. Work that holds much must grow at once or fail, since waiting could deadlock.
 */
public final class Reservation implements AutoCloseable {
  private static final int MIB = 1024 * 1024;

  private final MemoryPool pool;
  private final Object owner;
  private final TenantId tenant;

  // Guarded by this.
  private long bytes;
  private boolean closed;

  Reservation(MemoryPool pool, Object owner, TenantId tenant) {
    this.pool = pool;
    this.owner = owner;
    this.tenant = tenant;
  }

  public synchronized long bytes() {
    return bytes;
  }

  /** Reserves more bytes, or throws {@code overloaded}. */
  public synchronized void grow(long more) {
    if (!tryGrow(more)) {
      throw refusal(bytes + more);
    }
  }

  /** Reserves more bytes if they are free. */
  public synchronized boolean tryGrow(long more) {
    if (closed) {
      return true;
    }
    boolean taken = pool.tryTake(owner, more);
    bytes += taken ? more : 0;
    return taken;
  }

  /** Counts bytes that are in memory already, whether or not there is room. */
  public synchronized void add(long more) {
    if (!closed) {
      bytes += more;
      pool.add(owner, more);
    }
  }

  /**
   * Waits for more bytes, and fails as {@code overloaded} after {@code timeout}. The amount is an
   * estimate, so it is capped at what an idle node can give.
   */
  public CompletableFuture<Void> await(long more, Duration timeout) {
    long amount = Math.max(0, Math.min(more, pool.ownerLimit() - bytes()));
    if (amount == 0) {
      return completedFuture(null);
    }
    return pool.take(owner, amount, timeout)
        .thenAccept(
            granted -> {
              if (!granted) {
                throw refusal(amount);
              }
              keep(amount);
            });
  }

  public synchronized void shrink(long less) {
    long amount = Math.min(less, bytes);
    if (amount > 0) {
      bytes -= amount;
      pool.release(owner, amount);
    }
  }

  /** Runs {@code work}, and closes this before its result is seen. */
  public <T> CompletableFuture<T> during(Function<Reservation, CompletableFuture<T>> work) {
    return Futures.started(() -> work.apply(this)).whenComplete((result, failure) -> close());
  }

  /** The error for work that cannot get this many bytes. */
  public Refusal refusal(long needed) {
    return needed > pool.ownerLimit()
        ? Code.OVERLOADED.refusal(
            "this takes more than the %d MiB of memory that the node gives one call; nothing was written, so do it in smaller parts or give the node a larger heap",
            pool.ownerLimit() / MIB)
        : Code.OVERLOADED.refusal(
            "tenant '%s' has its whole share of this node's memory in use; nothing was written, so make fewer or smaller calls at once",
            tenant);
  }

  @Override
  public synchronized void close() {
    shrink(bytes);
    closed = true;
  }

  private synchronized void keep(long granted) {
    bytes += granted;
    if (closed) {
      shrink(granted);
    }
  }
}
