package dev.tagyard.contract;

import dev.tagyard.contract.cost.Meter;
import dev.tagyard.domain.Internal;
import dev.tagyard.port.Store;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/** A sandbox that closes its stores before it goes. Any thread may close it, more than once. */
@Internal
public final class ClosingSandbox implements Sandbox {
  private final Sandbox sandbox;
  private final List<Store> opened = new CopyOnWriteArrayList<>();

  /** Stores open side by side, and closing waits for them: each would bring the sandbox back. */
  private final ReadWriteLock lock = new ReentrantReadWriteLock();

  private volatile boolean closed;

  public ClosingSandbox(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  @Override
  public Store open() {
    return unlessClosed(() -> keep(sandbox.open()));
  }

  @Override
  public Optional<Store> openMetered(Meter meter) {
    return unlessClosed(() -> sandbox.openMetered(meter).map(this::keep));
  }

  @Override
  public String url() {
    return sandbox.url();
  }

  @Override
  public void stampFormat(int format) {
    sandbox.stampFormat(format);
  }

  @Override
  public String describe() {
    return sandbox.describe();
  }

  @Override
  public OptionalLong storedBytes() {
    return sandbox.storedBytes();
  }

  @Override
  public void close() {
    lock.writeLock().lock();
    try {
      if (!closed) {
        closed = true;
        try (sandbox) {
          opened.forEach(Store::close);
        }
        opened.clear();
      }
    } finally {
      lock.writeLock().unlock();
    }
  }

  private Store keep(Store store) {
    opened.add(store);
    return store;
  }

  private <T> T unlessClosed(Supplier<T> opening) {
    lock.readLock().lock();
    try {
      if (closed) {
        throw new IllegalStateException("the sandbox has been removed");
      }
      return opening.get();
    } finally {
      lock.readLock().unlock();
    }
  }
}
