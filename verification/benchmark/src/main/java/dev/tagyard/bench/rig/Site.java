package dev.tagyard.bench.rig;

/**
 * A store of its own: a schema, a file or a server.
 *
 * @param settling finishes the store's housekeeping after a load
 * @param removal deletes the store
 */
public record Site(String url, Runnable settling, Runnable removal) implements AutoCloseable {
  private static final int USUAL_HEAP_MB = 2048;

  /** Starts a Tagyard on it, with heap to spare. */
  public Node node() {
    return node(USUAL_HEAP_MB);
  }

  public Node node(int heapMb) {
    return new Node(url, heapMb);
  }

  @Override
  public void close() {
    removal.run();
  }
}
