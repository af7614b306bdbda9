package dev.tagyard.faults.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tagyard.faults.check.Findings;
import dev.tagyard.faults.check.Promise;
import dev.tagyard.faults.cluster.Node;
import dev.tagyard.faults.cluster.Waits;
import dev.tagyard.faults.history.Span;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** Calls the nodes as a load balancer would: of those that run, the less busy of two. */
public final class Api {
  static final ObjectMapper JSON = new ObjectMapper();

  /** Longer than a pause, so that what a node says when it wakes is judged too. */
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).executor(Runnable::run).build();
  private final Map<Node, Integer> underWay = new ConcurrentHashMap<>();
  private final List<Node> nodes;
  private final Findings findings;

  /** A stream cannot resume from its last id. */
  static final class PositionRefused extends IOException {
    private static final long serialVersionUID = 1;
  }

  public Api(List<Node> nodes, Findings findings) {
    this.nodes = nodes;
    this.findings = findings;
  }

  /** Sends it once. */
  Answer send(Request request) {
    return sendTo(pick(), request);
  }

  Answer sendTo(Node node, Request request) {
    underWay.merge(node, 1, Integer::sum);
    long began = System.nanoTime();
    try {
      HttpResponse<byte[]> response =
          http.send(build(node, request), HttpResponse.BodyHandlers.ofByteArray());
      var span = new Span(began, System.nanoTime());
      var answer = new Answer(response.statusCode(), bodyOf(response), span);
      if (answer.status() >= 500 && !answer.isTransient()) {
        unexpected(request, answer);
      }
      return answer;
    } catch (IOException e) {
      return new Answer(0, MissingNode.getInstance(), new Span(began, System.nanoTime()));
    } catch (InterruptedException e) {
      throw Waits.interrupted(e);
    } finally {
      underWay.merge(node, -1, Integer::sum);
    }
  }

  /** Repeats it until a node takes or refuses it for good. */
  Answer insist(Request request) {
    List<Answer> answers = new ArrayList<>();
    Waits.until(
        () -> {
          answers.add(0, send(request));
          return !answers.get(0).isTransient();
        });
    return answers.get(0);
  }

  /** Insists on a call without which the run cannot go on. */
  JsonNode require(Request request) {
    Answer answer = insist(request);
    if (!answer.isSuccess()) {
      throw new IllegalStateException(request.method() + " " + request.path() + " got " + answer);
    }
    return answer.body();
  }

  /** Opens a live stream on any node, and returns its lines. */
  Stream<String> stream(String path, String lastEventId) throws IOException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(pick().url() + path))
            .timeout(TIMEOUT)
            .header("Accept", "text/event-stream")
            .header("Last-Event-ID", lastEventId)
            .build();
    try {
      HttpResponse<Stream<String>> response =
          http.send(request, HttpResponse.BodyHandlers.ofLines());
      if (response.statusCode() != 200) {
        response.body().close();
        throw response.statusCode() == 410
            ? new PositionRefused()
            : new IOException("the stream got " + response.statusCode());
      }
      return response.body();
    } catch (InterruptedException e) {
      throw Waits.interrupted(e);
    }
  }

  void unexpected(Request request, Answer answer) {
    findings.add(
        Promise.ONLY_DOCUMENTED_ANSWERS,
        "%s %s got %d %s",
        request.method(),
        request.path(),
        answer.status(),
        answer.body());
  }

  private Node pick() {
    List<Node> running = new ArrayList<>(nodes);
    running.removeIf(node -> !node.isRunning());
    Collections.shuffle(running, ThreadLocalRandom.current());
    return running.stream()
        .limit(2)
        .min(Comparator.comparing(node -> underWay.getOrDefault(node, 0)))
        .orElseThrow();
  }

  private static JsonNode bodyOf(HttpResponse<byte[]> response) throws IOException {
    return response.headers().firstValue("Content-Type").orElse("").startsWith(Request.File.BACKUP)
        ? TextNode.valueOf(new String(response.body(), StandardCharsets.UTF_8))
        : JSON.readTree(response.body());
  }

  private static HttpRequest build(Node node, Request request) {
    var builder = HttpRequest.newBuilder(URI.create(node.url() + request.path())).timeout(TIMEOUT);
    if (request.actor() != null) {
      builder.header(Node.ACTOR_HEADER, request.actor());
    }
    if (request.key() != null) {
      builder.header("Idempotency-Key", request.key());
    }
    if (request.body() == null) {
      return builder.method(request.method(), HttpRequest.BodyPublishers.noBody()).build();
    }
    if (request.body() instanceof Request.File file) {
      return builder
          .timeout(Waits.PATIENCE)
          .header("Content-Type", file.mediaType())
          .method(request.method(), HttpRequest.BodyPublishers.ofString(file.text()))
          .build();
    }
    return builder
        .header("Content-Type", "application/json")
        .method(
            request.method(),
            HttpRequest.BodyPublishers.ofString(JSON.valueToTree(request.body()).toString()))
        .build();
  }
}
