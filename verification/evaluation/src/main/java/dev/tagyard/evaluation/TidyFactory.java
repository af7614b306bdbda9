package dev.tagyard.evaluation;

import dev.tagyard.contract.ClosingSandbox;
import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.Sizes;
import dev.tagyard.contract.StoreFactory;
import java.util.ArrayList;
import java.util.List;

/** Remembers a factory's sandboxes, so that a run that is interrupted can still remove them. */
final class TidyFactory implements StoreFactory, AutoCloseable {
  private final StoreFactory factory;
  private final List<Sandbox> made = new ArrayList<>();
  private boolean closed;

  TidyFactory(StoreFactory factory) {
    this.factory = factory;
  }

  @Override
  public String name() {
    return factory.name();
  }

  @Override
  public Sizes sizes() {
    return factory.sizes();
  }

  @Override
  public boolean isEmulator() {
    return factory.isEmulator();
  }

  @Override
  public synchronized Sandbox newSandbox() {
    if (closed) {
      throw new IllegalStateException("the evaluation has been stopped");
    }
    var sandbox = new ClosingSandbox(factory.newSandbox());
    made.add(sandbox);
    return sandbox;
  }

  @Override
  public synchronized void close() {
    closed = true;
    while (!made.isEmpty()) {
      made.remove(made.size() - 1).close();
    }
  }
}
