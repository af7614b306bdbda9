package dev.tagyard.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.util.Throwables.getStackTrace;
import static org.awaitility.Awaitility.await;

import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.contract.server.LocalProcess;
import dev.tagyard.contract.server.MovableAddress;
import dev.tagyard.contract.server.RedisServer;
import dev.tagyard.port.Head;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.datagram.DatagramSocket;
import io.vertx.core.dns.AddressResolverOptions;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpeningTest {
  private static final String PASSWORD = "s3cret";

  @AutoClose private final Rig rig = new Rig();

  @ParameterizedTest
  @CsvSource({
    "http://:s3cret@127.0.0.1, wrong scheme",
    "redis://:s3cret@, has no host",
    "redis://s3cret@127.0.0.1, no password",
    "redis://:s3cret@127.0.0.1/tags, wrong path",
    "redis+cluster://:s3cret@127.0.0.1/1, wrong path",
    "redis://:s3cret@127.0.0.1?prefix=a%7Bb, wrong prefix",
    "redis://:s3cret@127.0.0.1?timeout=5, wrong timeout",
    "redis://:s3cret@127.0.0.1?timeout=PT0S, wrong timeout",
    "redis://:s3cret@127.0.0.1?durability=off, wrong durability",
    "redis://127.0.0.1?password=s3cret, unknown parameter",
    "redis://:s3cret@127.0.0.1?ca=ca.pem, no TLS",
    "rediss://:s3cret@127.0.0.1?ca=missing.pem, missing.pem",
  })
  void namesWhatIsWrongWithAUrl(String url, String cause) {
    assertOneLine(() -> RedisSettings.parse(url), cause);
  }

  @Test
  void namesAPortOnWhichNothingListens() {
    RedisServer server = rig.keep(RedisServer.inMemory());
    server.stop();

    assertOneLine(() -> RedisStore.open(as(":" + PASSWORD, server)), "Connection refused");
  }

  @Test
  void namesAnUnknownHost() {
    DatagramSocket dns = RedisFactory.VERTX.createDatagramSocket();
    dns.handler(
        query -> {
          Buffer noSuchName = query.data().copy().setUnsignedShort(2, 0x8583);
          dns.send(noSuchName, query.sender().port(), query.sender().host());
        });
    int port = dns.listen(0, LocalProcess.HOST).await().localAddress().port();
    Vertx vertx =
        Vertx.vertx(
            new VertxOptions()
                .setAddressResolverOptions(
                    new AddressResolverOptions().addServer(LocalProcess.HOST + ":" + port)));
    rig.keep(() -> dns.close().await());
    rig.keep(() -> vertx.close().await());

    assertOneLine(
        () -> RedisStore.open(vertx, "redis://:s3cret@cache.invalid?" + RedisFactory.PATIENT),
        "host is unknown");
  }

  @Test
  void signsInWithAPasswordAndNamesAWrongOrMissingOne() {
    RedisServer server = rig.keep(RedisServer.inMemory("--requirepass", "p@ss/w:rd+"));

    rig.populated(as(":p%40ss%2Fw:rd+", server)).assertStored();
    assertOneLine(() -> rig.open(as(":" + PASSWORD, server)), "invalid username-password");
    assertOneLine(() -> rig.open(server.url()), "needs a password");
  }

  @Test
  void worksAsTheDocumentedAclUser() {
    RedisServer server = rig.keep(RedisServer.durable());
    server.command(
        "ACL SETUSER tagyard on >s3cret ~tagyard:* &tagyard:* +@all -@dangerous +info +config|get");

    rig.populated(as("tagyard:" + PASSWORD, server)).assertStored();
    assertThat(rig.warnings()).isEmpty();
  }

  @Test
  void aUserWithoutChannelsOrConfigIsWarnedAndStillCommits() {
    RedisServer server = rig.keep(RedisServer.durable());
    server.command("ACL SETUSER tagyard on >s3cret ~tagyard:* +@all -@dangerous +info");

    rig.populated(as("tagyard:" + PASSWORD, server)).assertStored();
    assertThat(rig.warnings())
        .anyMatch(line -> line.contains("appendfsync is hidden"))
        .anyMatch(line -> line.contains("tagyard:growth"));
  }

  @Test
  void keepsDatabasesApartAndNamesOneThatIsMissing() {
    RedisServer server = rig.keep(RedisServer.durable());
    rig.populated(server.url() + "/3").assertStored();

    assertThat(rig.open(server.url()).repository().head(Rig.ACME).join()).isEqualTo(Head.EMPTY);
    assertOneLine(() -> rig.open(server.url() + "/99"), "DB index is out of range");
  }

  @Test
  void refusesTheWrongKindOfServer() {
    RedisServer single = rig.keep(RedisServer.inMemory());
    RedisServer node =
        rig.keep(
            RedisServer.inMemory(
                "--cluster-enabled", "yes", "--cluster-port", "" + LocalProcess.freePort()));
    RedisServer replica =
        rig.keep(RedisServer.inMemory("--replicaof", LocalProcess.HOST, "" + single.port()));

    assertOneLine(
        () -> rig.open(single.url().replace("redis:", "redis+cluster:")), "drop +cluster");
    assertOneLine(() -> rig.open(node.url()), "add +cluster");
    assertOneLine(() -> rig.open(replica.url()), "not a primary");
  }

  @Test
  void connectsAgainAfterATimeoutButNotAfterAWrongPassword() {
    RedisServer server = rig.keep(RedisServer.durable("--requirepass", "right"));
    var address = rig.keep(new MovableAddress(as(":right", server)));

    assertOneLine(() -> rig.open(address.url().replace("right", PASSWORD)), "WRONGPASS");
    assertThat(address.connections()).isEqualTo(1);

    address.ignoreNext(1);
    Store store = rig.open(address.url() + "?timeout=PT2S");
    assertThat(store.repository().head(Rig.ACME).join()).isEqualTo(Head.EMPTY);
  }

  @Test
  void doesNotTakeAServerThatIsStillLoadingForOneWithNoFile() {
    RedisServer server =
        rig.keep(RedisServer.durable("--enable-debug-command", "local", "--key-load-delay", "100"));
    server.command("EVAL \"for i = 1, 500000 do redis.call('INCR', 'n') end\" 0");
    CompletableFuture.runAsync(() -> server.command("DEBUG LOADAOF"));
    await().atMost(Rig.PATIENCE).until(() -> server.command("PING").startsWith("LOADING"));

    assertThatThrownBy(() -> rig.open(server.url())).hasMessageContaining("LOADING");

    assertThat(rig.warnings()).isEmpty();
    server.kill();
  }

  @Test
  void runsOnAnEventLoopOfItsOwn() {
    RedisServer server = rig.keep(RedisServer.inMemory());
    var tenant =
        new TestTenant(
            rig.keep(RedisStore.open(server.url() + "&" + RedisFactory.PATIENT)), Rig.ACME);
    tenant.draft().oneOfEach(1).commit();
    tenant.assertStored();

    tenant.store().close();

    assertThatThrownBy(tenant::head)
        .cause()
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("closed");
    await()
        .atMost(Rig.PATIENCE)
        .until(() -> server.command("INFO clients").contains("connected_clients:1\r"));
  }

  @Test
  void opensOnAWorkerButNotOnAnEventLoop() {
    String url = rig.keep(RedisServer.inMemory()).url();
    var onLoop = new CompletableFuture<Store>();

    RedisFactory.VERTX.runOnContext(
        unused -> onLoop.completeAsync(() -> rig.open(url), Runnable::run));
    assertThatThrownBy(onLoop::join).cause().hasMessageContaining("event loop");

    Store onWorker = RedisFactory.VERTX.executeBlocking(() -> rig.open(url)).await();
    assertThat(onWorker.repository().head(Rig.ACME).join()).isEqualTo(Head.EMPTY);
  }

  private static String as(String credentials, RedisServer server) {
    return server.url().replace("//", "//" + credentials + "@");
  }

  static void assertOneLine(Runnable opening, String cause) {
    assertThatThrownBy(opening::run)
        .isInstanceOf(StoreException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("\n")
        .satisfies(error -> assertThat(getStackTrace(error)).doesNotContain(PASSWORD));
  }
}
