package dev.tagyard.dynamodb;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Waits for a tenant's transactions to land, without needing a gap between them.
 *
 * <p>A transactional read proves that none is under way, but DynamoDB cancels it while one is, and
 * during an import that is most of the time. A plain read is never cancelled. So after a
 * cancellation this also reads the head plainly, and takes its progress as the proof.
 */
record TransactionWatch(Table table) {
  /** Reads a head that trails no record that could be seen before this call. */
  CompletableFuture<HeadItem> currentHead(TenantId tenant) {
    return currentHead(tenant, null, 0);
  }

  /** Waits until every item of the transaction that wrote this head shows its write. */
  CompletableFuture<Void> awaitLanded(TenantId tenant, HeadItem stored) {
    List<ItemKey> written = ActionCodec.keys(stored.written());
    return written.isEmpty() ? Futures.done() : awaitLanded(tenant, stored, written, 0);
  }

  /** A plain read, which can trail the other items of a transaction. */
  CompletableFuture<HeadItem> peek(TenantId tenant) {
    return table.get(Layout.head(tenant)).thenApply(HeadItem::of);
  }

  /**
   * A transaction holds the head until it has written it. So once the head has changed, whichever
   * was under way at the first look is in it. And no commit can follow an unfinished journal.
   */
  private CompletableFuture<HeadItem> currentHead(
      TenantId tenant, @Nullable HeadItem earlier, int cancelled) {
    return table
        .getBetweenTransactions(List.of(Layout.head(tenant)))
        .thenCompose(
            items -> {
              if (items.isPresent()) {
                return completedFuture(HeadItem.of(items.get().stream().findFirst()));
              }
              return peek(tenant)
                  .thenCompose(
                      now ->
                          now.isUnfinished() || (earlier != null && !now.equals(earlier))
                              ? completedFuture(now)
                              : table
                                  .pause(cancelled + 1)
                                  .thenCompose(paused -> currentHead(tenant, now, cancelled + 1)));
            });
  }

  /** No node sends the next step or commit before it knows that the last one has landed. */
  private CompletableFuture<Void> awaitLanded(
      TenantId tenant, HeadItem stored, List<ItemKey> written, int cancelled) {
    return table
        .getBetweenTransactions(written)
        .thenCompose(
            items ->
                items.isPresent()
                    ? completedFuture(true)
                    : peek(tenant).thenApply(now -> !now.isFromSameTransactionAs(stored)))
        .thenCompose(
            landed ->
                landed
                    ? Futures.done()
                    : table
                        .pause(cancelled + 1)
                        .thenCompose(
                            paused -> awaitLanded(tenant, stored, written, cancelled + 1)));
  }
}
