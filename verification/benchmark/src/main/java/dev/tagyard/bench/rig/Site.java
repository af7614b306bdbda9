package dev.tagyard.bench.rig;

import java.nio.file.Path;
import java.util.function.LongSupplier;

/**
 * A store of its own: a schema, a file or a server.
 *
 * @param jar the Tagyard that serves it
 * @param settling finishes the store's housekeeping after a load
 * @param bytes asks the store for its whole size
 * @param removal deletes the store
 */
public record Site(Path jar, String url, Runnable settling, LongSupplier bytes, Runnable removal)
    implements AutoCloseable {
  private static final int USUAL_HEAP_MB = 2048;

  /** Starts a Tagyard on it, with heap to spare. */
  public Node node() {
    return node(USUAL_HEAP_MB);
  }

  public Node node(int heapMb) {
    return new Node(jar, url, heapMb, "{}");
  }

  /**
   * A node whose work budget is so small that facets wait for the index. With the usual budget the
   * store may answer them, so nothing would show when the build has ended.
   */
  public Node indexNode() {
    return indexNode(USUAL_HEAP_MB);
  }

  public Node indexNode(int heapMb) {
    return new Node(jar, url, heapMb, "questions: {workBudget: 1000}");
  }

  @Override
  public void close() {
    removal.run();
  }
}
