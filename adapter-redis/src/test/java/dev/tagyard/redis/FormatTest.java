package dev.tagyard.redis;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.port.FormatContract;
import dev.tagyard.contract.server.RedisServer;
import dev.tagyard.domain.Words;
import dev.tagyard.port.Scan;
import dev.tagyard.port.StoreFormat;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import java.io.IOException;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A dump is a command a line, as a JSON array, under the default prefix. */
class FormatTest implements FormatContract<Sandbox> {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Keys DUMPED = new Keys("tagyard");

  @Override
  public Sandbox newSandbox() {
    return new RedisFactory("Redis", () -> RedisServer.shared().url()).newSandbox();
  }

  @Override
  public String sampleName(int format) {
    return "format-" + format + ".ndjson";
  }

  @Override
  public String dump(Sandbox sandbox) {
    var lines = new StringBuilder();
    try (Client client = RedisFactory.connect(sandbox.url())) {
      for (String key : new TreeSet<>(RedisFactory.keysUnder(client, prefixOf(sandbox)))) {
        commandsThatMake(key, client)
            .forEach(command -> lines.append(JSON.valueToTree(command).toString()).append('\n'));
      }
    }
    return lines.toString().replace(prefixOf(sandbox), DUMPED.prefix() + ":");
  }

  @Override
  public void load(String dump, Sandbox sandbox) throws IOException {
    try (Client client = RedisFactory.connect(sandbox.url())) {
      for (String line : dump.replace(DUMPED.prefix() + ":", prefixOf(sandbox)).lines().toList()) {
        List<String> words = List.of(JSON.readValue(line, String[].class));
        client
            .send(Command.create(words.get(0)), words.get(1), words.subList(2, words.size()))
            .join();
      }
    }
  }

  @Test
  void theSampleHasEveryKindOfKey() throws Exception {
    TenantKeys acme = DUMPED.of(Rig.ACME);

    assertThat(sampleOf(StoreFormat.CURRENT))
        .contains(DUMPED.format(), DUMPED.tenants(), DUMPED.tenantTokens())
        .contains(DUMPED.due())
        // Permits last only while a first commit is under way.
        .contains(acme.fixed().stream().filter(key -> !key.equals(acme.permits())).toList())
        .contains(Stream.of(Scan.values()).map(scan -> "}:" + Words.of(scan)).toList());
  }

  private static Stream<List<String>> commandsThatMake(String key, Client client) {
    String type = ask(client, Command.TYPE, key).toString();
    return switch (type) {
      case "string" -> Stream.of(List.of("SET", key, ask(client, Command.GET, key).toString()));
      case "set" ->
          texts(ask(client, Command.SMEMBERS, key))
              .sorted()
              .map(member -> List.of("SADD", key, member));
      case "hash" ->
          texts(ask(client, Command.HKEYS, key))
              .sorted()
              .map(
                  field ->
                      List.of(
                          "HSET", key, field, ask(client, Command.HGET, key, field).toString()));
      case "zset" ->
          texts(ask(client, Command.ZRANGE, key, "0", "-1"))
              .map(member -> List.of("ZADD", key, scoreOf(member, key, client), member));
      case "stream" ->
          ask(client, Command.XRANGE, key, "-", "+").stream()
              .map(
                  entry ->
                      Stream.concat(
                              Stream.of("XADD", key, entry.get(0).toString()), texts(entry.get(1)))
                          .toList());
      default -> throw new AssertionError(key + " is a " + type);
    };
  }

  private static String scoreOf(String member, String key, Client client) {
    return Long.toString(ask(client, Command.ZSCORE, key, member).toDouble().longValue());
  }

  private static Response ask(Client client, Command command, String key, String... arguments) {
    return client.send(command, key, List.of(arguments)).join();
  }

  private static Stream<String> texts(Response reply) {
    return reply.stream().map(Response::toString);
  }

  private static String prefixOf(Sandbox sandbox) {
    return RedisSettings.parse(sandbox.url()).prefix() + ":";
  }
}
