package dev.tagyard.app.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tagyard.app.testing.Api;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Predicate;

/** A webhook's receiver, on loopback. It keeps what it is sent, and answers as the test says. */
final class Receiver implements AutoCloseable {
  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Post> posts = new CopyOnWriteArrayList<>();
  private volatile Function<Post, CompletableFuture<Integer>> answers =
      post -> completedFuture(204);

  record Post(String target, Map<String, List<String>> headers, String body) {
    long sequence() {
      return Long.parseLong(Api.json(body).required("sequence").asText());
    }

    String header(String name) {
      return requireNonNull(headers.get(name), name).get(0);
    }
  }

  Receiver() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::receive);
    server.setExecutor(threads);
    server.start();
  }

  int port() {
    return server.getAddress().getPort();
  }

  String url() {
    return "http://127.0.0.1:" + port() + "/hook";
  }

  void answer(int status) {
    answers = post -> completedFuture(status);
  }

  /** Leaves each post that passes the test unanswered, and accepts the others. */
  void hangOn(Predicate<Post> test) {
    answers = post -> test.test(post) ? new CompletableFuture<>() : completedFuture(204);
  }

  List<Post> posts() {
    return List.copyOf(posts);
  }

  List<Long> sequences() {
    return posts.stream().map(Post::sequence).toList();
  }

  /** The sequences of the posts, once there are at least this many. */
  List<Long> awaitPosts(int count) {
    return await()
        .atMost(Duration.ofSeconds(60))
        .pollInterval(Duration.ofMillis(10))
        .until(this::sequences, seen -> seen.size() >= count);
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void receive(HttpExchange exchange) throws IOException {
    Map<String, List<String>> headers = new HashMap<>();
    exchange
        .getRequestHeaders()
        .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values));
    var post =
        new Post(
            exchange.getRequestURI().toString(),
            headers,
            new String(exchange.getRequestBody().readAllBytes(), UTF_8));
    CompletableFuture<Integer> answer = answers.apply(post);
    posts.add(post);
    if (answer.isDone()) {
      exchange.getResponseHeaders().add("Location", url() + "/elsewhere");
      exchange.sendResponseHeaders(answer.join(), -1);
      exchange.close();
    }
  }
}
