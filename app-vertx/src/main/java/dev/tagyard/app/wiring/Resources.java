package dev.tagyard.app.wiring;

import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.Deque;
import javax.inject.Inject;
import javax.inject.Singleton;

/**
 * The resources that a node has opened. They are closed in reverse order, so that each outlives its
 * users.
 */
@Singleton
final class Resources implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(Resources.class.getName());

  private final Deque<AutoCloseable> opened = new ArrayDeque<>();

  @Inject
  Resources() {}

  synchronized <T extends AutoCloseable> T own(T resource) {
    opened.push(resource);
    return resource;
  }

  @Override
  public synchronized void close() {
    while (!opened.isEmpty()) {
      try {
        opened.pop().close();
      } catch (Exception e) {
        LOG.log(Level.WARNING, "a part of the node did not close cleanly", e);
      }
    }
  }
}
