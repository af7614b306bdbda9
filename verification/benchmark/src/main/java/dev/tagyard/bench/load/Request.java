package dev.tagyard.bench.load;

import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/**
 * A call, and what its reply must satisfy besides a status of success.
 *
 * @param body JSON in ASCII, or empty
 * @param headers further header lines, each with its line break
 */
public record Request(
    String method, String target, String body, String headers, Consumer<Reply> check) {
  public static Request of(String method, String target, String body) {
    return new Request(method, target, body, "", reply -> {});
  }

  public static Request get(String target) {
    return of("GET", target, "");
  }

  public Request checking(Consumer<Reply> newCheck) {
    return new Request(method, target, body, headers, newCheck);
  }

  public Request withKey(String key) {
    return new Request(method, target, body, headers + "idempotency-key: " + key + "\r\n", check);
  }

  /** Returns the reply if it is a good one. */
  public Reply accept(Reply reply) {
    if (reply.status() / 100 != 2) {
      throw new IllegalStateException("%s %.200s answered %s".formatted(method, target, reply));
    }
    check.accept(reply);
    return reply;
  }

  byte[] bytes(int port) {
    String content =
        body.isEmpty()
            ? ""
            : "content-type: application/json\r\ncontent-length: " + body.length() + "\r\n";
    return (method
            + " "
            + target
            + " HTTP/1.1\r\nhost: 127.0.0.1:"
            + port
            + "\r\n"
            + headers
            + content
            + "\r\n"
            + body)
        .getBytes(StandardCharsets.US_ASCII);
  }
}
