package dev.tagyard.faults.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tagyard.contract.server.LocalProcess;
import dev.tagyard.faults.history.Deliveries;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Takes each tenant's webhook on loopback, and notes the order of arrival. */
public final class Receiver implements AutoCloseable {
  private final Map<String, Queue<String>> arrivals = new ConcurrentHashMap<>();
  private final Map<String, Stall> stalls = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  /** Past so many arrivals, deliveries hang until it is over, and are then dropped unanswered. */
  record Stall(int after, CompletableFuture<Void> reached, CompletableFuture<Void> over) {}

  public Receiver() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::receive);
    server.setExecutor(threads);
    server.start();
  }

  String urlFor(String tenant) {
    return "http://" + LocalProcess.HOST + ":" + server.getAddress().getPort() + "/" + tenant;
  }

  Stall stall(String tenant, int after) {
    var stall = new Stall(after, new CompletableFuture<>(), new CompletableFuture<>());
    stalls.put(tenant, stall);
    return stall;
  }

  Deliveries deliveries(String tenant) {
    return new Deliveries(Vocabulary.WATCHED_TAG, List.copyOf(arrivalsOf(tenant)));
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void receive(HttpExchange exchange) throws IOException {
    try (exchange) {
      JsonNode event = Api.JSON.readTree(exchange.getRequestBody().readAllBytes());
      String tenant = exchange.getRequestURI().getPath().substring(1);
      Stall stall = stalls.get(tenant);
      if (stall != null && !stall.over().isDone() && arrivalsOf(tenant).size() >= stall.after()) {
        stall.reached().complete(null);
        stall.over().join();
        return;
      }
      arrivalsOf(tenant).add(event.path("id").asText());
      exchange.sendResponseHeaders(204, -1);
    }
  }

  private Queue<String> arrivalsOf(String tenant) {
    return arrivals.computeIfAbsent(tenant, unused -> new ConcurrentLinkedQueue<>());
  }
}
