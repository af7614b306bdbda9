package dev.tagyard.contract;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Store;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Two nodes on the sandbox that all of a class's tests share. A test keeps to fresh tenants here,
 * leaves the system tenant and the due hints alone, and closes neither store.
 */
public final class SharedSandbox implements AutoCloseable {
  private final Sandbox sandbox;
  private final AtomicInteger tenants = new AtomicInteger();
  private final Map<Integer, Store> nodes = new ConcurrentHashMap<>();

  SharedSandbox(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  public Store firstNode() {
    return nodes.computeIfAbsent(1, node -> sandbox.open());
  }

  public Store secondNode() {
    return nodes.computeIfAbsent(2, node -> sandbox.open());
  }

  /** A tenant that no test has used. */
  public TenantId freshTenant() {
    return TenantId.of("tenant-" + tenants.incrementAndGet());
  }

  @Override
  public void close() {
    sandbox.close();
  }
}
