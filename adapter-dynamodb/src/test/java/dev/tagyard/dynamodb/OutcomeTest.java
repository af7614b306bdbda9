package dev.tagyard.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.contract.server.LocalProcess;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.nio.netty.NettyNioAsyncHttpClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsRequest;

/** What the store says when requests fail, and that it stops trying. */
class OutcomeTest {
  private static final TenantId ACME = TenantId.of("acme");

  @AutoClose private final TableSandbox sandbox = new TableSandbox(Layer.NONE);
  private final TestTenant tenant = new TestTenant(sandbox.open(), ACME);

  @Test
  void aLostReplyIsUnknownAndTheCommitSentAgainConflicts() {
    Commit commit = tenant.draft().oneOfEach(1).build();
    TestTenant lossy = behind(firstTransaction(Faults.LOST_REPLY));

    assertThat(lossy.send(commit)).isEqualTo(CommitOutcome.UNKNOWN);
    assertThat(lossy.send(commit)).isEqualTo(CommitOutcome.CONFLICT);

    tenant.expect(commit);
    tenant.assertStored();
  }

  @Test
  void aHostsClientThatRepeatsALandedCommitDoesNotMakeItAConflict() {
    Commit commit = tenant.draft().oneOfEach(1).build();

    try (DynamoDbAsyncClient retrying = retryingClientThatLosesOneReply()) {
      CommitOutcome outcome = tenant.on(DynamoDbStore.open(retrying, sandbox.name())).send(commit);

      // DynamoDB recognises the repeat by its token, and moto does not.
      assertThat(outcome).isIn(CommitOutcome.UNKNOWN, CommitOutcome.COMMITTED);
    }
    assertThat(tenant.head()).isEqualTo(commit.next());
  }

  @Test
  void aSwapWhoseReplyIsLostFailsAndDoesNotSayNo() {
    TestTenant lossy = behind(firstTransaction(Faults.LOST_REPLY));

    assertThatThrownBy(() -> lossy.swap(null, Samples.document("lease", "v1")))
        .hasCauseInstanceOf(StoreException.class);
  }

  @Test
  void aReadWhoseReplyIsLostIsRepeated() {
    Commit commit = tenant.draft().events(1).commit();

    TestTenant lossy =
        behind(Faults.striking(DynamoDbRequest.class, n -> n < 3, Faults.LOST_REPLY));

    assertThat(lossy.head()).isEqualTo(commit.next());
  }

  @Test
  void endlessThrottlingConflictsAndFruitlessRepliesAreGivenUpOn() {
    Commit commit = tenant.draft().oneOfEach(1).build();
    Layer emptyPages = Faults.striking(QueryRequest.class, n -> true, Faults.EMPTY_PAGE);

    List<CompletableFuture<CommitOutcome>> commits =
        List.of(
            behind(Faults.THROTTLING).repository().commit(commit),
            behind(Faults.TRANSACTION_CONFLICT).repository().commit(commit),
            behind(Faults.UNPROCESSED).repository().commit(tenant.draft().events(120).build()));
    List<CompletableFuture<?>> reads =
        List.of(
            behind(Faults.THROTTLING).repository().tenants(null, 1),
            behind(Faults.TRANSACTION_CONFLICT).repository().head(ACME),
            behind(Faults.UNPROCESSED).repository().entities(ACME, Set.of(Samples.DEAL)),
            behind(emptyPages).repository().scan(ACME, Range.of(Keyspace.NAMES)));

    assertThat(commits).map(CompletableFuture::join).containsOnly(CommitOutcome.UNAVAILABLE);
    for (CompletableFuture<?> read : reads) {
      assertThatThrownBy(read::join)
          .cause()
          .isInstanceOf(StoreException.class)
          .hasMessageContaining("too busy");
    }
    tenant.assertStored();
  }

  @Test
  void aCommitToAServerThatHasStoppedIsUnavailable() {
    Commit commit = tenant.draft().events(1).build();
    String nobody = "http://" + LocalProcess.HOST + ":" + LocalProcess.freePort();
    var url = DynamoDbUrl.parse("dynamodb://tags?region=us-east-1&endpoint=" + nobody);

    try (var stopped = new OwnClient(url)) {
      Layer diverted =
          (request, next) ->
              stopped.client().transactWriteItems((TransactWriteItemsRequest) request);

      assertThat(behind(diverted).repository().commit(commit).join())
          .isEqualTo(CommitOutcome.UNAVAILABLE);
    }
  }

  @Test
  void aCommitThatGetsNoConnectionIsUnavailable() throws IOException {
    Commit commit = tenant.draft().events(1).build();

    try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        DynamoDbAsyncClient narrow = clientWithOneConnectionTo(silent)) {
      Layer diverted =
          (request, next) -> narrow.transactWriteItems((TransactWriteItemsRequest) request);
      CompletableFuture<?> holder = narrow.listTables();
      try (Socket unused = silent.accept()) {
        assertThat(behind(diverted).repository().commit(commit).join())
            .isEqualTo(CommitOutcome.UNAVAILABLE);
        assertThat(holder).isNotDone();
      }
    }
  }

  @Test
  void anEventThatHasGoneMissingIsNamedAndNotSkipped() {
    tenant.draft().events(3).commit();
    sandbox.table().deleteAll(List.of(Item.at(Layout.event(ACME, 2)))).join();

    assertThatThrownBy(() -> tenant.eventsAfter(0)).hasMessageContaining("lacks event 2");
  }

  private TestTenant behind(Layer layer) {
    return tenant.on(sandbox.openBehind(layer));
  }

  private static Layer firstTransaction(Layer fault) {
    return Faults.striking(TransactWriteItemsRequest.class, n -> n == 1, fault);
  }

  /** Its wait for a connection lets the first through on a busy machine. */
  private static DynamoDbAsyncClient clientWithOneConnectionTo(ServerSocket server) {
    var usual = TableSandbox.client().serviceClientConfiguration();
    return DynamoDbAsyncClient.builder()
        .region(usual.region())
        .endpointOverride(URI.create("http://" + LocalProcess.HOST + ":" + server.getLocalPort()))
        .credentialsProvider(usual.credentialsProvider())
        .httpClientBuilder(
            NettyNioAsyncHttpClient.builder()
                .maxConcurrency(1)
                .connectionAcquisitionTimeout(Duration.ofSeconds(2)))
        .overrideConfiguration(options -> options.retryStrategy(AwsRetryStrategy.doNotRetry()))
        .build();
  }

  /** A client with the SDK's own retries. */
  private static DynamoDbAsyncClient retryingClientThatLosesOneReply() {
    var lost = new AtomicBoolean();
    var losing =
        new ExecutionInterceptor() {
          @Override
          public void afterUnmarshalling(
              Context.AfterUnmarshalling context, ExecutionAttributes attributes) {
            if (context.request() instanceof TransactWriteItemsRequest && !lost.getAndSet(true)) {
              throw RetryableException.create("the reply was lost");
            }
          }
        };
    var usual = TableSandbox.client().serviceClientConfiguration();
    return DynamoDbAsyncClient.builder()
        .region(usual.region())
        .endpointOverride(usual.endpointOverride().orElse(null))
        .credentialsProvider(usual.credentialsProvider())
        .overrideConfiguration(options -> options.addExecutionInterceptor(losing))
        .build();
  }
}
