package dev.tagyard.contract.engine;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.fault.FaultyStore;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.port.Store;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;

/**
 * The engines of one test, on an empty sandbox of its own and one clock. None runs until it is
 * asked for, and all are closed afterwards.
 */
public final class Nodes implements AutoCloseable {
  /** The name of the tenant that a test uses unless it needs several. */
  public static final String TENANT = "acme";

  private final Sandbox sandbox;
  private final TestClock clock = new TestClock();
  private final List<Tagyard> running = new CopyOnWriteArrayList<>();
  private final Map<Integer, Tagyard> numbered = new ConcurrentHashMap<>();

  /** The caller closes the sandbox, after this. */
  public Nodes(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  public TestClock clock() {
    return clock;
  }

  /** A node with the default settings: the same one on each call. */
  public Tagyard first() {
    return numbered.computeIfAbsent(1, number -> start(UnaryOperator.identity()));
  }

  /** Another such node. */
  public Tagyard second() {
    return numbered.computeIfAbsent(2, number -> start(UnaryOperator.identity()));
  }

  /** The test's tenant, on the first node. */
  public Tenant tenant() {
    return first().tenant(TENANT);
  }

  /** Starts one more node, which does nothing but what it is called to do. */
  public Tagyard startQuiet() {
    return start(Tagyard.Builder::withoutBackgroundWork);
  }

  /** Starts one more node, with these settings. */
  public Tagyard start(UnaryOperator<Tagyard.Builder> settings) {
    return startOn(openStore(), settings);
  }

  /** Starts one more node, behind faults. Background work would use up those that are planned. */
  public FaultyNode startFaulty(UnaryOperator<Tagyard.Builder> settings) {
    var store = new FaultyStore(openStore());
    return new FaultyNode(startOn(store, settings), store);
  }

  /** Starts one more node, on a wrapper around {@link #openStore}. */
  public Tagyard startOn(Store store, UnaryOperator<Tagyard.Builder> settings) {
    Tagyard node = settings.apply(Tagyard.on(store).clock(clock)).build();
    running.add(node);
    return node;
  }

  /** Opens the store itself, to wrap it or to look behind the engines. */
  public Store openStore() {
    return sandbox.open();
  }

  /** Closes a node before the test ends. */
  public void stop(Tagyard node) {
    numbered.values().remove(node);
    if (running.remove(node)) {
      node.close();
    }
  }

  @Override
  public void close() {
    running.forEach(this::stop);
  }
}
