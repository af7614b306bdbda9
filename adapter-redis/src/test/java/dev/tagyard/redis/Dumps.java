package dev.tagyard.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.tagyard.contract.Sandbox;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * A sandbox as text: a command a line, as a JSON array, under the default prefix. A word that is
 * not UTF-8 is {@code {"hex": …}}.
 */
final class Dumps {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String DEFAULT_PREFIX = "tagyard:";

  private Dumps() {}

  static String dump(Sandbox sandbox) {
    var lines = new StringBuilder();
    try (Client client = RedisFactory.connect(sandbox.url())) {
      for (String key : new TreeSet<>(RedisFactory.keysUnder(client, prefixOf(sandbox)))) {
        commandsThatMake(key, client).forEach(command -> lines.append(command).append('\n'));
      }
    }
    return lines.toString().replace(prefixOf(sandbox), DEFAULT_PREFIX);
  }

  static void load(String dump, Sandbox sandbox) throws IOException {
    try (Client client = RedisFactory.connect(sandbox.url())) {
      client.discover().join();
      List<CompletableFuture<Response>> sent = new ArrayList<>();
      for (String line : dump.replace(DEFAULT_PREFIX, prefixOf(sandbox)).lines().toList()) {
        JsonNode words = JSON.readTree(line);
        List<byte[]> arguments = words.valueStream().skip(2).map(Dumps::bytesOf).toList();
        sent.add(
            client.send(Command.create(words.get(0).asText()), words.get(1).asText(), arguments));
      }
      sent.forEach(CompletableFuture::join);
    }
  }

  /** One line of a dump. */
  static String command(Object... words) {
    ArrayNode line = JSON.createArrayNode();
    for (Object word : words) {
      byte[] bytes = word instanceof Response reply ? reply.toBytes() : Bytes.of(word);
      String text = new String(bytes, UTF_8);
      if (Arrays.equals(text.getBytes(UTF_8), bytes)) {
        line.add(text);
      } else {
        line.addObject().put("hex", HexFormat.of().formatHex(bytes));
      }
    }
    return line.toString();
  }

  private static byte[] bytesOf(JsonNode word) {
    return word.isObject()
        ? HexFormat.of().parseHex(word.get("hex").asText())
        : Bytes.of(word.asText());
  }

  private static Stream<String> commandsThatMake(String key, Client client) {
    String type = ask(client, Command.TYPE, key).toString();
    return switch (type) {
      case "string" -> Stream.of(command("SET", key, ask(client, Command.GET, key)));
      case "set" ->
          ask(client, Command.SMEMBERS, key).stream()
              .map(member -> command("SADD", key, member))
              .sorted();
      case "hash" ->
          ask(client, Command.HKEYS, key).stream()
              .map(
                  field ->
                      command("HSET", key, field, ask(client, Command.HGET, key, field.toBytes())))
              .sorted();
      case "zset" ->
          ask(client, Command.ZRANGE, key, 0, -1, "WITHSCORES").stream()
              .map(pair -> command("ZADD", key, pair.get(1).toDouble().longValue(), pair.get(0)));
      default -> throw new AssertionError(key + " is a " + type);
    };
  }

  private static Response ask(Client client, Command command, String key, Object... arguments) {
    return client.send(command, key, List.of(arguments)).join();
  }

  private static String prefixOf(Sandbox sandbox) {
    return RedisSettings.parse(sandbox.url()).prefix() + ":";
  }
}
