package dev.tagyard.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.tagyard.api.TenantApi;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.rest.OperationJson;
import dev.tagyard.api.rest.ProblemDetails;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.BatchResult;
import dev.tagyard.domain.tagging.BatchStep;
import dev.tagyard.domain.tagging.Entity;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Retries, time-outs and credentials, against a loopback server that fails as each test tells it
 * to.
 */
class TransportTest {
  private static final EntityRef DEAL = EntityRef.of("deal", "42");
  private static final HttpHandler ENTITY =
      reply(200, "{\"type\":\"deal\",\"id\":\"42\",\"tags\":[],\"addedLater\":1}");
  private static final HttpHandler NO_ITEMS = reply(200, "{\"items\":[]}");
  private static final HttpHandler HANG_UP = HttpExchange::close;
  private static final HttpHandler STALL_IN_BODY =
      exchange -> exchange.sendResponseHeaders(200, 100);

  private final Queue<HttpHandler> script = new ConcurrentLinkedQueue<>();
  private final List<String> credentials = new CopyOnWriteArrayList<>();
  private final List<String> keys = new CopyOnWriteArrayList<>();
  private final AtomicInteger requests = new AtomicInteger();
  private HttpServer server;
  private TagyardClient.Builder builder;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.getRequestBody().readAllBytes();
          requests.incrementAndGet();
          credentials.add(exchange.getRequestHeaders().getFirst("Authorization"));
          keys.add(exchange.getRequestHeaders().getFirst("Idempotency-Key"));
          script.remove().handle(exchange);
        });
    server.start();
    builder = TagyardClient.to("http://127.0.0.1:" + server.getAddress().getPort());
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void aWriteThatChangedNothingIsRetried() {
    script.addAll(List.of(problem(Code.OVERLOADED), problem(Code.STORE_UNAVAILABLE), ENTITY));

    assertThat(write().join().ref()).isEqualTo(DEAL);
    assertThat(requests).hasValue(3);
  }

  @Test
  void retriesAreBounded() {
    script.addAll(List.of(problem(Code.OVERLOADED), problem(Code.OVERLOADED), ENTITY));
    builder.maxAttempts(2);

    assertThat(refusalOf(write()).code()).isEqualTo(Code.OVERLOADED);
    assertThat(requests).hasValue(2);
  }

  @Test
  void aWriteInDoubtIsSentAgainWithTheSameKeyAndTheNextWriteHasAnother() {
    script.addAll(
        List.of(problem(Code.OUTCOME_UNKNOWN), HANG_UP, reply(502, "<html>"), ENTITY, ENTITY));
    TenantApi acme = builder.maxAttempts(4).build().tenant("acme");

    acme.apply(DEAL, Apply.tags("hot")).join();
    acme.apply(DEAL, Apply.tags("hot")).join();

    assertThat(keys).hasSize(5).doesNotContainNull();
    assertThat(keys.subList(0, 4)).containsOnly(keys.get(0)).doesNotContain(keys.get(4));
  }

  @Test
  void aWriteStaysInDoubtHoweverItsRepeatsFail() {
    builder.maxAttempts(2);
    for (Code last : List.of(Code.OUTCOME_UNKNOWN, Code.STORE_UNAVAILABLE, Code.UNAUTHENTICATED)) {
      script.addAll(List.of(HANG_UP, problem(last)));

      assertThat(refusalOf(write()))
          .hasMessageContaining("refused")
          .extracting("code")
          .isEqualTo(Code.OUTCOME_UNKNOWN);
    }
    assertThat(requests).hasValue(6);
  }

  @Test
  void aWriteWhoseReplyCannotBeReadIsInDoubt() {
    script.add(reply(200, "<html>"));

    assertThat(refusalOf(write()).code()).isEqualTo(Code.OUTCOME_UNKNOWN);
    assertThat(requests).hasValue(1);
  }

  @Test
  void anInterruptedBatchIsSentAgainUntilEveryItemIsDecided() {
    script.addAll(
        List.of(
            results("ok", "outcome-unknown", "store-unavailable"),
            results("ok", "ok", "unknown-tag")));

    assertThat(batch()).containsExactly("ok", "ok", "unknown-tag");
    assertThat(keys).hasSize(2).containsOnly(keys.get(0));
  }

  @Test
  void aBatchThatCannotBeFinishedKeepsWhatIsKnownOfEachItem() {
    HttpHandler interrupted = results("ok", "outcome-unknown", "store-unavailable");
    HttpHandler away = results("store-unavailable", "store-unavailable", "store-unavailable");

    script.addAll(List.of(interrupted, away, problem(Code.OVERLOADED)));
    assertThat(batch()).containsExactly("ok", "outcome-unknown", "store-unavailable");

    script.addAll(List.of(interrupted, HANG_UP, away));
    assertThat(batch()).containsExactly("ok", "outcome-unknown", "outcome-unknown");
  }

  @Test
  void aReadIsRetriedAfterALostReply() {
    script.addAll(List.of(HANG_UP, reply(502, "<html>"), NO_ITEMS));

    assertThat(read().join().items()).isEmpty();
    assertThat(requests).hasValue(3);
  }

  @Test
  void aRefusalKeepsItsDetailAndPositionAndIsNotRetried() {
    script.add(problem(Code.INVALID_QUERY.refusal("a tag is missing").at(4)));

    Refusal refusal = refusalOf(read());

    assertThat(refusal).hasMessage("a tag is missing");
    assertThat(refusal.position()).hasValue(4);
    assertThat(requests).hasValue(1);
  }

  @Test
  void aLongRetryAfterIsLeftToTheCaller() {
    script.add(
        exchange -> {
          exchange.getResponseHeaders().add("Retry-After", "3600");
          reply(429, "slow down").handle(exchange);
        });

    assertThat(refusalOf(write()).code()).isEqualTo(Code.OVERLOADED);
    assertThat(requests).hasValue(1);
  }

  @Test
  void theTimeOutCoversTheBodyOfAReply() {
    script.addAll(List.of(STALL_IN_BODY, STALL_IN_BODY));
    builder.httpClient(HttpClient.newHttpClient()).timeout(Duration.ofMillis(300)).maxAttempts(1);

    assertThat(refusalOf(write()))
        .hasMessageContaining("in time")
        .extracting("code")
        .isEqualTo(Code.OUTCOME_UNKNOWN);
    assertThat(refusalOf(read()))
        .hasMessageContaining("in time")
        .extracting("code")
        .isEqualTo(Code.STORE_UNAVAILABLE);
  }

  @Test
  void aWriteThatCouldNotConnectChangedNothing() {
    server.stop(0);

    assertThat(refusalOf(write()).code()).isEqualTo(Code.STORE_UNAVAILABLE);
  }

  @Test
  void eachAttemptAsksForATokenAndOutlastsASupplierThatFails() {
    var issued = new AtomicInteger();
    script.addAll(List.of(problem(Code.OVERLOADED), ENTITY));
    builder.tokens(
        () -> {
          if (issued.incrementAndGet() == 1) {
            throw new IllegalStateException("the issuer is away");
          }
          return "token-" + issued;
        });

    write().join();

    assertThat(credentials).containsExactly("Bearer token-2", "Bearer token-3");
  }

  @Test
  void noMessageRepeatsACredential() {
    builder.apiKey("hush\nhush");

    assertThat(refusalOf(write())).hasMessageNotContaining("hush").hasNoCause();
    assertThatThrownBy(() -> TagyardClient.to("https://ann:hush@tags.example"))
        .isInstanceOf(Refusal.class)
        .hasMessageNotContaining("hush");
    assertThat(requests).hasValue(0);
  }

  @Test
  void aBurstOfCallsSharesABoundedNumberOfConnections() {
    Set<InetSocketAddress> connections = ConcurrentHashMap.newKeySet();
    HttpHandler noting =
        exchange -> {
          connections.add(exchange.getRemoteAddress());
          NO_ITEMS.handle(exchange);
        };
    script.addAll(Collections.nCopies(200, noting));
    TenantApi acme = builder.maxAttempts(1).build().tenant("acme");

    Stream.generate(() -> acme.entities(Search.everything()))
        .limit(200)
        .toList()
        .forEach(CompletableFuture::join);

    // A connection may return to the pool just after the next call has opened another.
    assertThat(connections).hasSizeLessThan(2 * 64);
  }

  @Test
  void aClosedClientSendsNothing() {
    TagyardClient client = builder.build();
    client.close();

    assertThat(refusalOf(client.ready())).hasMessageContaining("closed");
    assertThat(requests).hasValue(0);
  }

  private CompletableFuture<Entity> write() {
    return builder.build().tenant("acme").apply(DEAL, Apply.tags("hot"));
  }

  private List<String> batch() {
    var step = new BatchStep(Apply.tags("hot"), Collections.nCopies(3, DEAL));
    return builder.build().tenant("acme").batch(List.of(step)).join().stream()
        .map(result -> result.refusal() == null ? "ok" : Words.of(result.refusal().code()))
        .toList();
  }

  private static HttpHandler results(String... codes) {
    List<String> items =
        Stream.of(codes)
            .map(
                code ->
                    code.equals("ok")
                        ? null
                        : Words.parse(Code.class, "code", code).refusal("refused"))
            .map(refusal -> new BatchResult(Apply.tags("hot"), DEAL, refusal))
            .map(result -> Json.write(out -> OperationJson.writeResult(out, result)))
            .toList();
    return reply(200, "{\"items\":" + items + "}");
  }

  private CompletableFuture<Page<EntityRef>> read() {
    return builder.build().tenant("acme").entities(Search.everything());
  }

  private static Refusal refusalOf(CompletableFuture<?> call) {
    return assertThatThrownBy(call::join)
        .cause()
        .asInstanceOf(InstanceOfAssertFactories.type(Refusal.class))
        .actual();
  }

  private static HttpHandler problem(Code code) {
    return problem(code.refusal("refused"));
  }

  private static HttpHandler problem(Refusal refusal) {
    ProblemDetails problem = ProblemDetails.of(refusal);
    return reply(problem.status(), Json.write(out -> ProblemDetails.write(out, problem)));
  }

  private static HttpHandler reply(int status, String body) {
    return exchange -> {
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(body.getBytes(UTF_8));
      exchange.close();
    };
  }
}
