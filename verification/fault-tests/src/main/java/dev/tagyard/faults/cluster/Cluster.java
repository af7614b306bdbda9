package dev.tagyard.faults.cluster;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Server processes on one private store. */
public final class Cluster implements AutoCloseable {
  private final StoreProcess store;
  private final List<Node> nodes;
  private final Path logs;

  /** Starts the store. Closing leaves the nodes' logs in {@code logs}. */
  public Cluster(StoreKind kind, int size, Path logs) {
    this.store = StoreProcess.start(kind);
    this.nodes =
        IntStream.rangeClosed(1, size)
            .mapToObj(number -> new Node("node-" + number, store))
            .toList();
    this.logs = logs;
  }

  public List<Node> nodes() {
    return nodes;
  }

  /** Has a store that is not durable keep what it holds so far. */
  public void snapshotStore() {
    store.snapshot();
  }

  /** Kills the store, and starts it again on what it left on disk. */
  public void crashStore() {
    store.crash();
  }

  /** Kills the primary, promotes its standby, and gives that a standby of its own. */
  public void failOver() {
    store.failOver();
  }

  /** Kills the nodes, runs {@code tagyard check}, and returns its complaint if it has one. */
  public Optional<String> stopAndCheck() {
    nodes.forEach(Node::kill);
    return StoreCheck.complaintAbout(store.url());
  }

  @Override
  public void close() {
    try (store) {
      nodes.forEach(Node::kill);
      Files.createDirectories(logs);
      for (Node node : nodes) {
        node.saveLog(logs);
      }
      nodes.forEach(Node::close);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
