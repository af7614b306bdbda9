package dev.tagyard.bench.load;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Many connections on one thread. Each sends its next request as soon as it has a reply. */
public final class Load {
  /** The connections that the goals name. */
  public static final int CONNECTIONS = 64;

  /**
   * What a load achieved.
   *
   * @param byPort how many calls each server answered
   */
  public record Result(Timings timings, double seconds, Map<Integer, Long> byPort) {
    public double rate() {
      return timings.count() / seconds;
    }
  }

  private final int connections;
  private final List<Integer> ports;

  /** The connections are spread evenly over the ports. */
  public Load(int connections, List<Integer> ports) {
    this.connections = connections;
    this.ports = ports;
  }

  public static Load on(int port) {
    return new Load(CONNECTIONS, List.of(port));
  }

  public Result during(Duration time, Supplier<Request> requests) {
    long end = System.nanoTime() + time.toNanos();
    return run(sent -> System.nanoTime() - end < 0, sent -> requests.get());
  }

  public Result times(int count, IntFunction<Request> requests) {
    return run(sent -> sent < count, requests);
  }

  private Result run(IntPredicate goesOn, IntFunction<Request> requests) {
    List<Client> clients = new ArrayList<>();
    var timings = new Timings();
    try (Selector selector = Selector.open()) {
      for (int i = 0; i < connections; i++) {
        clients.add(new Client(ports.get(i % ports.size()), selector));
      }
      long start = System.nanoTime();
      var idle = new ArrayDeque<>(clients);
      int sent = 0;
      while (true) {
        while (!idle.isEmpty() && goesOn.test(sent)) {
          idle.remove().send(requests.apply(sent++));
        }
        if (idle.size() == connections) {
          return new Result(timings, Timings.secondsSince(start), answersByPort(clients));
        }
        Expect.that(selector.select(Connection.PATIENCE_MILLIS) > 0, "the server fell silent");
        for (SelectionKey key : selector.selectedKeys()) {
          if (key.attachment() instanceof Client client && client.receive(timings)) {
            idle.add(client);
          }
        }
        selector.selectedKeys().clear();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      clients.forEach(client -> client.connection.close());
    }
  }

  private static Map<Integer, Long> answersByPort(List<Client> clients) {
    return clients.stream().collect(Collectors.toMap(it -> it.port, it -> it.answers, Long::sum));
  }

  private static final class Client {
    final int port;
    final Connection connection;
    long answers;
    private @Nullable Request request;
    private long sentAt;

    Client(int port, Selector selector) throws IOException {
      this.port = port;
      connection = new Connection(port);
      connection.register(selector, this);
    }

    void send(Request next) throws IOException {
      request = next;
      sentAt = System.nanoTime();
      connection.send(next);
    }

    /** Whether the reply is now whole. */
    boolean receive(Timings timings) throws IOException {
      Optional<Reply> reply = connection.poll();
      if (reply.isPresent()) {
        timings.add(System.nanoTime() - sentAt);
        Objects.requireNonNull(request).accept(reply.get());
        answers++;
      }
      return reply.isPresent();
    }
  }
}
