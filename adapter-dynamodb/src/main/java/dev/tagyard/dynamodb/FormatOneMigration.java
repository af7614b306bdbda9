package dev.tagyard.dynamodb;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.MigrationProgress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Migrates a table from format 1.
 *
 * <p>An item that does not exist cannot be fenced, so a format-1 node that is still running can
 * create a tenant or a document at any time. Those are migrated when they are first read. So are
 * the documents of a tenant with no head, which no list leads to.
 */
final class FormatOneMigration {
  private static final int PAGE = 100;
  private static final int DOCUMENTS_AT_ONCE = 8;

  private final Table table;
  private final Journals journals;
  private final KeyspaceRegistry keyspaces;

  /** One thread, which ends when idle. Its queue has at most one task for each tenant. */
  private final Executor background =
      new ThreadPoolExecutor(
          0,
          1,
          0,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          task -> new Thread(task, "tagyard-dynamodb-migration"));

  private final Map<TenantId, CompletableFuture<Void>> running = new ConcurrentHashMap<>();

  FormatOneMigration(Table table, Journals journals, KeyspaceRegistry keyspaces) {
    this.table = table;
    this.journals = journals;
    this.keyspaces = keyspaces;
  }

  /** Migrates every tenant. It blocks. */
  void migrateTable() {
    var progress = new MigrationProgress(1);
    Futures.await(table.putAll(List.of(FormatOne.HINT_QUEUE_FENCE)));
    Futures.await(
        keyspaces.register(
            Stream.concat(FormatOne.UNCHANGED.stream(), Stream.of(Keyspace.DOCUMENTS))));
    // It has documents even if it has no head, and so is not listed.
    migrate(TenantId.SYSTEM, progress);
    forEachPage(
        Layout.TENANTS,
        page ->
            page.stream()
                .map(listing -> Layout.listedTenant(listing.key()))
                .filter(tenant -> !tenant.equals(TenantId.SYSTEM))
                .forEach(tenant -> migrate(tenant, progress)));
    progress.finish();
  }

  /** Migrates a tenant that a format-1 node created after the table's migration had passed it. */
  CompletableFuture<Void> migrateLate(TenantId tenant) {
    CompletableFuture<Void> run =
        running.computeIfAbsent(
            tenant,
            unused ->
                CompletableFuture.runAsync(
                    () -> {
                      var progress = new MigrationProgress(1);
                      migrate(tenant, progress);
                      progress.finish();
                    },
                    background));
    return run.whenComplete((done, failure) -> running.remove(tenant, run));
  }

  /** These items of documents, with any that is in format 1 converted and read again. */
  CompletableFuture<List<Item>> migrateDocuments(TenantId tenant, List<Item> items) {
    return migrateDocuments(tenant, items, 0);
  }

  private CompletableFuture<List<Item>> migrateDocuments(
      TenantId tenant, List<Item> items, int attempts) {
    List<Item> old = items.stream().filter(item -> !item.has(Layout.VALUE)).toList();
    if (old.isEmpty()) {
      return completedFuture(items);
    }
    var formatOne = new FormatOne(table, tenant);
    return table
        .pause(attempts)
        .thenCompose(
            paused ->
                Futures.inRounds(
                    old,
                    DOCUMENTS_AT_ONCE,
                    item -> table.tryTransact(List.of(formatOne.convertDocument(item)))))
        .thenCompose(converted -> table.getAll(items.stream().map(Item::key).toList()))
        .thenCompose(again -> migrateDocuments(tenant, again, attempts + 1));
  }

  private void migrate(TenantId tenant, MigrationProgress progress) {
    new TenantMigration(
            table, journals, keyspaces, tenant, count -> progress.advance(tenant, count))
        .run();
    forEachPage(
        Layout.keyspace(tenant, Keyspace.DOCUMENTS.name()),
        page -> progress.advance(tenant, Futures.await(migrateDocuments(tenant, page)).size()));
  }

  private void forEachPage(String partition, Consumer<List<Item>> action) {
    for (ItemRange range = ItemRange.of(partition, PAGE + 1); ; ) {
      List<Item> found = Futures.await(table.query(range));
      action.accept(found.subList(0, Math.min(PAGE, found.size())));
      if (found.size() <= PAGE) {
        return;
      }
      range = range.from(found.get(PAGE).key());
    }
  }
}
