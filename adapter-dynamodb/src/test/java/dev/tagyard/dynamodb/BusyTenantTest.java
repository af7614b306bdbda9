package dev.tagyard.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Head;
import dev.tagyard.port.Store;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactGetItemsRequest;

/** Reads a tenant whose transactions leave no gap, as during an import. */
class BusyTenantTest {
  private static final TenantId ACME = TenantId.of("acme");

  @AutoClose private final TableSandbox sandbox = new TableSandbox(Layer.NONE);

  private final Overlaps overlaps = new Overlaps();
  private final AtomicInteger commits = new AtomicInteger();
  private final Store writer = sandbox.openBehind(this::holdOpen);
  private final TestTenant tenant = new TestTenant(writer, ACME);
  private volatile CompletableFuture<Void> held = new CompletableFuture<>();
  private volatile CompletableFuture<Void> released = Futures.done();

  @Test
  void aHeadIsReadWithinThreeTransactionsThoughEveryTransactionalReadIsCancelled() {
    // This registers the keyspaces, so each later commit is one request.
    tenant.draft().oneOfEach(1).commit();
    Store reader = sandbox.openBehind(this::collide);

    Head head = reader.repository().head(ACME).join();

    assertThat(commits).hasValue(3);
    assertThat(head.sequence()).as("the second commit's").isEqualTo(3);
  }

  private CompletableFuture<?> holdOpen(DynamoDbRequest request, Layer.Next next) {
    return overlaps.handle(
        request,
        onward -> {
          held.complete(null);
          return released.thenCompose(go -> next.send(onward));
        });
  }

  /** Sends each transactional read in the middle of a commit, which tags one entity again. */
  private CompletableFuture<?> collide(DynamoDbRequest request, Layer.Next next) {
    if (!(request instanceof TransactGetItemsRequest)) {
      return next.send(request);
    }
    String tagger = "user-" + commits.incrementAndGet();
    Commit commit = tenant.draft().put(Samples.tagging(Samples.DEAL, 1, tagger)).events(1).build();
    held = new CompletableFuture<>();
    released = new CompletableFuture<>();
    CompletableFuture<CommitOutcome> outcome = writer.repository().commit(commit);
    return held.thenCompose(
        holding -> {
          CompletableFuture<?> read = overlaps.handle(request, next);
          released.complete(null);
          return outcome.thenRun(() -> tenant.expect(commit)).thenCompose(landed -> read);
        });
  }
}
