package dev.tagyard.engine.internal.background.retention;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.TaskRunner;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.Stopwatch;
import dev.tagyard.engine.internal.support.async.Ticker;
import dev.tagyard.engine.internal.write.Receipts;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Deletes the receipts of idempotency keys that have expired, one commit's worth at a time. It
 * needs no hint of its own: {@link RetentionTask} runs at least once in a receipt's lifetime.
 */
public record ReceiptSweep(TagRepository repository, Writer writer, Ticker ticker) {
  private static final int LISTS_PER_PAGE = 250;

  /** Works for one slice of time, and returns when the oldest receipt that is left expires. */
  CompletableFuture<Optional<Instant>> run(TenantId tenant, Instant now) {
    Stopwatch elapsed = ticker.startStopwatch();
    Range expired =
        Range.of(Receipts.EXPIRIES)
            .high(Bound.including(StoreKey.timePart(now)))
            .limit(Math.min(LISTS_PER_PAGE, writer.commitBudget()));
    return Futures.until(
            () ->
                repository
                    .scan(tenant, expired)
                    .thenCompose(lists -> deleteFirst(tenant, lists, now))
                    .thenApply(deleted -> deleted == 0 || elapsed.passed(TaskRunner.SLICE)))
        .thenCompose(unused -> repository.scan(tenant, Range.of(Receipts.EXPIRIES).limit(1)))
        .thenApply(oldest -> oldest.stream().findFirst().map(StoreKey::time));
  }

  /** Returns how many lists it deleted. */
  private CompletableFuture<Integer> deleteFirst(
      TenantId tenant, List<StoreKey> lists, Instant now) {
    return lists.isEmpty()
        ? completedFuture(0)
        : repository
            .get(tenant, Receipts.EXPIRIES, Set.copyOf(lists))
            .thenCompose(found -> writer.submit(tenant, Receipts.deleting(fitting(found), now)));
  }

  /** As many lists as fill a commit. */
  private Map<StoreKey, String> fitting(Map<StoreKey, String> lists) {
    Map<StoreKey, String> taken = new HashMap<>();
    int keys = 0;
    for (Map.Entry<StoreKey, String> list : lists.entrySet()) {
      keys += 1 + Receipts.listedIn(list.getValue()).size();
      if (keys > writer.commitBudget() && !taken.isEmpty()) {
        break;
      }
      taken.put(list.getKey(), list.getValue());
    }
    return taken;
  }
}
