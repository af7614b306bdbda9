package dev.tagyard.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.port.FormatSample;
import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.contract.server.RedisServer;
import dev.tagyard.contract.server.Server;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import dev.tagyard.port.TagRepository;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class Format1MigrationTest {
  private static final Path FORMATS = Path.of("src", "test", "formats");
  private static final TenantId LATE = TenantId.of("late");
  private static final Document NOTE = new Document("note", "a", "v1", "{}");
  private static final String NOTE_FIELD = "note\1a\1";
  private static final String NOTE_JSON =
      "{\"kind\":\"note\",\"id\":\"a\",\"version\":\"v1\",\"data\":\"{}\"}";

  /** The names that format 2 gives its keys, and those of the fence. */
  private static final String FORMAT_2_KEY =
      ".*}:(head|events|event-floor|(keys|values):\\d+|format|tenant-list|tenant-tokens|hints|hint-tokens"
          + "|documents|floor|tenants|(?<=_all}:)due|due-tokens)";

  @AutoClose private final Rig rig = new Rig();

  @ParameterizedTest
  @EnumSource
  void finishesAfterACrashBeforeAnyScript(Topology topology) throws Exception {
    atEachScript(
        topology,
        (sandbox, proxy, opening) -> {
          proxy.close();
          assertThatThrownBy(opening::join).hasCauseInstanceOf(StoreException.class);

          assertMigrates(sandbox);
        });
  }

  @ParameterizedTest
  @EnumSource
  void aNodeThatStallsBeforeAnyScriptUndoesNothingThatAFasterOneWrote(Topology topology)
      throws Exception {
    atEachScript(
        topology,
        (sandbox, proxy, opening) -> {
          try (Store faster = sandbox.open()) {
            FormatSample.assertHeldBy(faster); // It also deletes a tagging.
            faster.events().trim(Rig.ACME, 3).join();
          }
          String before = Dumps.dump(sandbox);

          proxy.release();
          opening.join().close();

          assertThat(Dumps.dump(sandbox)).isEqualTo(before);
        });
  }

  @ParameterizedTest
  @EnumSource
  void keepsEveryWriteThatAFormat1NodeHadAcknowledged(Topology topology) throws Exception {
    Set<Boolean> outcomes = new HashSet<>();
    atEachScript(
        topology,
        List.of(Dumps.command("ZADD", "tagyard:{_all}:tenants", 0, LATE)),
        (sandbox, proxy, opening) -> {
          boolean committed;
          boolean swapped;
          try (var old = new Format1Node(sandbox)) {
            committed = succeeds(old.commit(LATE, ""));
            swapped = succeeds(old.swapDocument(Rig.ACME));
          }
          proxy.release();

          try (Store store = opening.join()) {
            TagRepository repository = store.repository();
            assertThat(repository.head(LATE).join().version()).isEqualTo(committed ? "old" : "");
            assertThat(repository.tenants(null, 10).join().contains(LATE)).isEqualTo(committed);
            assertThat(repository.document(Rig.ACME, "note", "a").join().isPresent())
                .isEqualTo(swapped);
          }
          Collections.addAll(outcomes, committed, swapped);
        });
    assertThat(outcomes).containsExactlyInAnyOrder(true, false);
  }

  @ParameterizedTest
  @EnumSource
  void everyWriteOfAFormat1NodeFailsAfterwards(Topology topology) throws Exception {
    Sandbox sandbox = rig.keep(sample(topology.server(), List.of()));
    rig.keep(sandbox.open());
    String before = Dumps.dump(sandbox);
    var old = rig.keep(new Format1Node(sandbox));
    String hint = "acme\1transitions\1";

    Stream.of(
            old.commit(Rig.ACME, "acme-1"),
            old.swapDocument(Rig.ACME),
            old.swapDocument(TenantId.SYSTEM),
            old.run("swap-claim", "acme", "head", "claim-1", ""),
            old.run("trim-log", "acme", "head log floor", 3),
            old.run("trim-log", "_system", "head log floor", 1),
            old.run("purge", "gone", "head counts partitions", "gone-1", 0, 3),
            old.run("mark-due", "_all", "due due-tokens", hint, 1, "token-2"),
            old.run("postpone-due", "_all", "due due-tokens", hint, "token-1", ""),
            old.client.send(Command.ZADD, old.key("_all", "tenants"), List.of(0, LATE)),
            old.client.send(Command.ZREM, old.key("_all", "tenants"), List.of(Rig.ACME)))
        .forEach(call -> assertThatThrownBy(call::join).hasMessageContaining("WRONGTYPE"));

    assertThat(Dumps.dump(sandbox)).isEqualTo(before);
  }

  @Test
  void findsTenantsThatFormat1LeftOffItsListOnEveryNodeOfACluster() throws Exception {
    List<String> more =
        new ArrayList<>(List.of(Dumps.command("ZREM", "tagyard:{_all}:tenants", "acme", "gone")));
    List<String> headless = List.of("a", "b", "c"); // One on each node.
    headless.forEach(
        tenant ->
            more.add(
                Dumps.command(
                    "HSET", "tagyard:{" + tenant + "}:documents", NOTE_FIELD, NOTE_JSON)));
    Sandbox sandbox = rig.keep(sample(RedisServer.sharedCluster(), more));

    assertMigrates(sandbox);

    TagRepository repository = rig.keep(sandbox.open()).repository();
    assertThat(headless)
        .allSatisfy(
            tenant ->
                assertThat(repository.document(TenantId.of(tenant), "note", "a").join())
                    .contains(NOTE));
  }

  @ParameterizedTest
  @EnumSource
  void twoNodesMoveManyBatchesAtOnceAndAPurgeThenLeavesNothing(Topology topology) throws Exception {
    int count = 1_300;
    List<String> more = new ArrayList<>();
    for (int i = 1; i <= count; i++) {
      more.add(
          Dumps.command(
              "HSET",
              "tagyard:{gone}:taggings",
              "deal:a:" + i + "\1" + Samples.tagId(1) + "\1ann\1",
              "{\"appliedAt\":\"1\"}"));
      more.add(
          Dumps.command(
              "ZADD", "tagyard:{gone}:of-entity:deal:a:" + i, 0, Samples.tagId(1) + "\1ann\1"));
      more.add(Dumps.command("SADD", "tagyard:{gone}:partitions", "of-entity:deal:a:" + i));
      String event =
          "XADD tagyard:{gone}:log %d-0 id e%<d type t version 1 time 1 recordedAt 1 actorType user actorId ann subject s data {}";
      more.add(Dumps.command((Object[]) event.formatted(i).split(" ", -1)));
    }
    Sandbox sandbox = rig.keep(sample(topology.server(), more));

    CompletableFuture<Store> other = openInBackground(sandbox.url());
    var gone = new TestTenant(rig.keep(sandbox.open()), TenantId.of("gone"));
    other.join().close();

    assertThat(gone.eventsAfter(0))
        .map(Envelope::id)
        .isEqualTo(IntStream.rangeClosed(1, count).mapToObj(i -> "e" + i).toList());
    assertThat(gone.scan(Range.of(Keyspace.BY_TAGGER).limit(2 * count)))
        .hasSize(count)
        .allMatch(key -> key.entity().id().startsWith("a:"));
    assertThat(gone.repository().purge(gone.id(), "gone-1").join()).isTrue();
    assertThat(Dumps.dump(sandbox)).doesNotContain("gone");
  }

  @Test
  void runsAsTheDocumentedAclUserOnAFullServer() throws Exception {
    RedisServer server = rig.keep(RedisServer.inMemory());
    Sandbox sandbox = sample(server, List.of());
    server.command("ACL SETUSER tagyard on >s3cret ~tagyard* &tagyard* +@all -@dangerous +info");
    server.command("CONFIG SET maxmemory 1");

    rig.open(sandbox.url().replace("//", "//tagyard:s3cret@"));

    server.command("CONFIG SET maxmemory 0");
    assertMigrates(sandbox);
  }

  enum Topology {
    ONE_SERVER,
    CLUSTER;

    Server server() {
      return this == CLUSTER ? RedisServer.sharedCluster() : RedisServer.shared();
    }
  }

  private interface Interruption {
    void happen(Sandbox sandbox, ScriptProxy proxy, CompletableFuture<Store> opening)
        throws Exception;
  }

  private static void atEachScript(Topology topology, Interruption interruption) throws Exception {
    atEachScript(topology, List.of(), interruption);
  }

  /** Migrates the sample again and again, and holds the migration one script later each time. */
  private static void atEachScript(Topology topology, List<String> more, Interruption interruption)
      throws Exception {
    for (int scripts = 0; true; scripts++) {
      try (Sandbox sandbox = sample(topology.server(), more);
          var proxy = new ScriptProxy(sandbox.url(), scripts)) {
        CompletableFuture<Store> opening = openInBackground(proxy.url());
        CompletableFuture.anyOf(opening, proxy.held()).join();
        if (!proxy.held().isDone()) {
          opening.join().close();
          assertThat(scripts).isGreaterThan(15);
          return;
        }
        interruption.happen(sandbox, proxy, opening);
      }
    }
  }

  private static CompletableFuture<Store> openInBackground(String url) {
    return CompletableFuture.supplyAsync(
        () -> RedisStore.open(RedisFactory.VERTX, url), task -> new Thread(task).start());
  }

  /** The stored sample, after more commands. */
  private static Sandbox sample(Server server, List<String> more) throws IOException {
    Sandbox sandbox = new RedisFactory("Redis", server::url).newSandbox();
    Dumps.load(
        Files.readString(FORMATS.resolve("format-1.ndjson")) + String.join("\n", more), sandbox);
    return sandbox;
  }

  private static void assertMigrates(Sandbox sandbox) {
    try (Store store = sandbox.open();
        Client client = RedisFactory.connect(sandbox.url())) {
      FormatSample.assertHeldBy(store);
      assertThat(RedisFactory.keysUnder(client, RedisSettings.parse(sandbox.url()).prefix()))
          .allMatch(key -> key.matches(FORMAT_2_KEY));
    }
  }

  private static boolean succeeds(CompletableFuture<Response> script) {
    return script.handle((reply, error) -> error == null && reply.toInteger() == 1).join();
  }

  /** Runs the scripts of the release that wrote format 1. */
  private static final class Format1Node implements AutoCloseable {
    private final Client client;
    private final RedisSettings settings;

    Format1Node(Sandbox sandbox) {
      client = RedisFactory.connect(sandbox.url());
      settings = RedisSettings.parse(sandbox.url());
    }

    CompletableFuture<Response> commit(TenantId tenant, String base) throws IOException {
      String arguments =
          base
              + " claim-1 growth "
              + tenant
              + " 0 3 0 HSET 1 12"
              + " version old sequence 0 time 1 tagCount 0 catalogVersion c settingsVersion s";
      return run(
          "commit", tenant.value(), "head counts partitions", (Object[]) arguments.split(" ", -1));
    }

    CompletableFuture<Response> swapDocument(TenantId tenant) throws IOException {
      return run(
          "swap-document", tenant.value(), "documents document-ids", NOTE_FIELD, "", NOTE_JSON);
    }

    CompletableFuture<Response> run(
        String script, String owner, String keyNames, Object... arguments) throws IOException {
      List<String> names = List.of(keyNames.split(" ", -1));
      Request request =
          Request.cmd(Command.EVAL)
              .arg(
                  Files.readString(FORMATS.resolve("format-1-scripts/" + script + ".lua"))
                      .replace("\r", ""))
              .arg(names.size());
      names.forEach(name -> request.arg(key(owner, name)));
      Stream.of(arguments).forEach(argument -> request.arg(argument.toString()));
      return client.send(key(owner, names.get(0)), request);
    }

    String key(String owner, String name) {
      return settings.prefix() + ":{" + owner + "}:" + name;
    }

    @Override
    public void close() {
      client.close();
    }
  }
}
