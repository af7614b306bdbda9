package dev.tagyard.dynamodb;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Head;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Shows a head only once all of its commit can be read.
 *
 * <p>The items of a transaction become visible one by one. So the head must not trail the others;
 * and the first time that a node sees another's commit, it waits until they do not trail the head.
 * Without that, a writer could decide on an old record under a new version, and its commit would
 * pass.
 */
final class Heads {
  private static final int TENANTS_REMEMBERED = 10_000;

  private final Table table;
  private final Journals journals;
  private final FormatOneMigration migration;
  private final TransactionWatch transactions;

  /** For each tenant, a version that is known to be wholly visible. */
  private final Map<TenantId, String> visible = new ConcurrentHashMap<>();

  Heads(Table table, Journals journals, FormatOneMigration migration) {
    this.migration = migration;
    this.table = table;
    this.journals = journals;
    this.transactions = new TransactionWatch(table);
  }

  CompletableFuture<Head> read(TenantId tenant) {
    return transactions
        .currentHead(tenant)
        .thenCompose(
            stored ->
                stored.isFormatOne()
                    ? migration.migrateLate(tenant).thenCompose(migrated -> read(tenant))
                    : awaitWhole(tenant, stored).thenApply(whole -> stored.head()));
  }

  CompletableFuture<Head> swapClaim(
      TenantId tenant, @Nullable String expected, @Nullable String next) {
    return table
        .transact(List.of(HeadItem.swapClaim(tenant, expected, next)))
        .thenCompose(swapped -> read(tenant));
  }

  /** Notes a commit whose last transaction has been acknowledged, or seen whole. */
  void markVisible(TenantId tenant, Head head) {
    if (visible.size() >= TENANTS_REMEMBERED) {
      // Forgetting costs each tenant one more request.
      visible.clear();
    }
    visible.put(tenant, head.version());
  }

  private CompletableFuture<Void> awaitWhole(TenantId tenant, HeadItem stored) {
    Head head = stored.head();
    if (stored.isUnfinished()) {
      return journals.finish(tenant, stored).thenRun(() -> markVisible(tenant, head));
    }
    if (head.isEmpty() || head.version().equals(visible.get(tenant))) {
      return Futures.done();
    }
    return transactions.awaitLanded(tenant, stored).thenRun(() -> markVisible(tenant, head));
  }
}
