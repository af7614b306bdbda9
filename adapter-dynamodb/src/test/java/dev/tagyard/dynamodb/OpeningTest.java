package dev.tagyard.dynamodb;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.contract.server.LocalProcess;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import java.net.ConnectException;
import java.net.URI;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;
import software.amazon.awssdk.services.dynamodb.model.DescribeTableRequest;
import software.amazon.awssdk.services.dynamodb.model.DescribeTableResponse;
import software.amazon.awssdk.services.dynamodb.model.KeyType;
import software.amazon.awssdk.services.dynamodb.model.ProjectionType;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;
import software.amazon.awssdk.services.dynamodb.model.TableStatus;

/** Opening from a URL, and the line that each mistake gives. */
class OpeningTest {
  @AutoClose private final TableSandbox sandbox = new TableSandbox(Layer.NONE);

  @Test
  void aUrlOpensAnOnDemandTableWithAClientOfItsOwn() {
    try (Store store = DynamoDbStore.open(sandbox.url())) {
      var tenant = new TestTenant(store, TenantId.of("acme"));
      tenant.draft().oneOfEach(1).commit();
      tenant.on(sandbox.open()).assertStored();
      assertThat(store.time().join()).as("the service's clock").isPresent();
    }

    TableDescription table =
        TableSandbox.client().describeTable(it -> it.tableName(sandbox.name())).join().table();
    assertThat(table.billingModeSummary().billingMode()).isEqualTo(BillingMode.PAY_PER_REQUEST);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          redis://tags?region=us-east-1                            | wrong scheme
          dynamodb://?region=us-east-1                             | table's name
          dynamodb://ab?region=us-east-1                           | table's name
          dynamodb://tags                                          | no region
          dynamodb://tags?region=us-esat-1                         | unknown region 'us-esat-1'
          dynamodb://tags?region=a/b&endpoint=http://127.0.0.1:1   | malformed region
          dynamodb://tags?region=us-east-1&key=secret              | unknown parameter 'key'
          dynamodb://127.0.0.1:8000?region=us-east-1               | has a port
          dynamodb://tags?region=us-east-1&endpoint=127.0.0.1:8000 | needs an endpoint
          dynamodb://tags?region=us-east-1&endpoint=http://a:secret%40127.0.0.1 | needs an endpoint
          dynamodb://secret-id:secret@tags?region=us-east-1        | takes no credentials
          """)
  void aWrongUrlIsRefusedInOneLine(String url, String cause) {
    assertOneLine(() -> DynamoDbUrl.parse(url), cause);
  }

  @Test
  void anEndpointWhereNothingListensIsNamed() {
    String address = LocalProcess.HOST + ":" + LocalProcess.freePort();

    assertOneLine(
        () -> DynamoDbStore.open("dynamodb://tags?region=us-east-1&endpoint=http://" + address),
        "table 'tags' at " + address + " cannot be reached");
  }

  @Test
  void missingCredentialsAreNamed() {
    AwsCredentialsProvider none =
        () -> {
          throw SdkClientException.create("a long account of each source\nwith a secret");
        };
    var url = DynamoDbUrl.parse("dynamodb://tags?region=eu-west-1");

    assertOneLine(
        () -> OwnClient.resolved(new Credentials(none, Optional::empty), url),
        "table 'tags' in eu-west-1 needs AWS credentials");
  }

  @Test
  void aRequestWhoseCredentialsHaveRunOutSaysWhyAndLeavesNoDoubt() {
    AwsCredentialsProvider expired =
        () -> {
          throw SdkClientException.create("a long account of each source\nwith a secret");
        };
    try (var client =
        DynamoDbAsyncClient.builder()
            .region(Region.EU_WEST_1)
            .endpointOverride(URI.create("http://127.0.0.1:" + LocalProcess.freePort()))
            .credentialsProvider(new Credentials(expired, () -> Optional.of("the login expired")))
            .build()) {
      assertOneLine(() -> DynamoDbStore.open(client, "tags"), "credentials, and the login expired");
      assertThat(FailureKind.leavesDoubt(catchThrowable(() -> client.listTables().join())))
          .isFalse();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "UnrecognizedClientException, secret, refused the AWS credentials",
    "InvalidSignatureException, x-amz-security-token:secret, refused the AWS credentials",
    "AccessDeniedException, not authorized to perform dynamodb:DescribeTable, dynamodb:DescribeTable"
  })
  void refusedCredentialsAreNamed(String code, String message, String cause) {
    Layer refusing = (request, next) -> failedFuture(Faults.error(code, message + "\nmore"));

    assertOneLine(() -> DynamoDbStore.open(refusing.around(TableSandbox.client()), "tags"), cause);
  }

  @Test
  void itOpensAgainAfterConnectionsTimeOut() {
    Layer slow =
        (request, next) ->
            failedFuture(
                SdkClientException.create("", new ConnectException("connection timed out")));
    Layer coldStart =
        Faults.striking(
            DescribeTableRequest.class, n -> n <= 2 * FailureKind.UNSENT.attempts(), slow);

    try (Store store =
        DynamoDbStore.open(coldStart.around(TableSandbox.client()), sandbox.name())) {
      assertThat(store.repository().head(TenantId.SYSTEM).join().isEmpty()).isTrue();
    }
  }

  @Test
  void aTableWithOtherKeysIsRefusedAndLeftEmpty() {
    create(
        CreateTableRequest.builder()
            .keySchema(key -> key.attributeName("id").keyType(KeyType.HASH))
            .attributeDefinitions(id -> id.attributeName("id").attributeType("N")));

    assertOneLine(
        sandbox::open,
        "has the keys id (HASH, N), and Tagyard needs pk (HASH, S) and sk (RANGE, S)");
    assertThat(sandbox.items()).isEmpty();
  }

  @Test
  void aTableWithALocalIndexIsRefused() {
    create(
        CreateTableRequest.builder()
            .keySchema(
                key -> key.attributeName("pk").keyType(KeyType.HASH),
                key -> key.attributeName("sk").keyType(KeyType.RANGE))
            .attributeDefinitions(
                Stream.of("pk", "sk", "label")
                    .map(name -> AttributeDefinition.builder().attributeName(name))
                    .map(attribute -> attribute.attributeType("S").build())
                    .toList())
            .localSecondaryIndexes(
                index ->
                    index
                        .indexName("by-label")
                        .projection(all -> all.projectionType(ProjectionType.ALL))
                        .keySchema(
                            key -> key.attributeName("pk").keyType(KeyType.HASH),
                            key -> key.attributeName("label").keyType(KeyType.RANGE))));

    assertOneLine(sandbox::open, "local secondary index");
  }

  @Test
  void aTableThatIsBeingCreatedIsWaitedFor() {
    var looks = new AtomicInteger();
    sandbox.open();
    Layer creating =
        (request, next) ->
            request instanceof DescribeTableRequest && looks.incrementAndGet() < 3
                ? completedFuture(
                    DescribeTableResponse.builder()
                        .table(table -> table.tableStatus(TableStatus.CREATING))
                        .build())
                : next.send(request);

    DynamoDbStore.open(creating.around(TableSandbox.client()), sandbox.name());

    assertThat(looks).hasValue(3);
  }

  private void create(CreateTableRequest.Builder table) {
    DynamoDbAsyncClient client = TableSandbox.client();
    client
        .createTable(
            table.tableName(sandbox.name()).billingMode(BillingMode.PAY_PER_REQUEST).build())
        .join();
    client.waiter().waitUntilTableExists(it -> it.tableName(sandbox.name())).join();
  }

  private static void assertOneLine(Runnable opening, String cause) {
    assertThatThrownBy(opening::run)
        .isInstanceOf(StoreException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContainingAny("\n", "secret")
        .hasNoCause();
  }
}
