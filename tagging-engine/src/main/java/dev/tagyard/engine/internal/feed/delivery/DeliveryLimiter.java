package dev.tagyard.engine.internal.feed.delivery;

import java.util.HashMap;
import java.util.Map;

/** Limits a node's concurrent deliveries, so that one dead receiver cannot take them all. */
final class DeliveryLimiter {
  private static final int TOTAL = 512;

  /** Each of many tenants may have a webhook to one host. */
  private static final int PER_RECEIVER = TOTAL / 2;

  /** A system webhook or a sink has a route in every tenant. */
  private static final int PER_DESTINATION = 32;

  private final Map<String, Integer> byReceiver = new HashMap<>();
  private final Map<String, Integer> byDestination = new HashMap<>();
  private int taken;

  /** Returns false if a limit has been reached. */
  boolean tryAcquire(String destination, String receiver) {
    boolean allowed =
        taken < TOTAL
            && byReceiver.getOrDefault(receiver, 0) < PER_RECEIVER
            && byDestination.getOrDefault(destination, 0) < PER_DESTINATION;
    if (allowed) {
      count(destination, receiver, 1);
    }
    return allowed;
  }

  void release(String destination, String receiver) {
    count(destination, receiver, -1);
  }

  private void count(String destination, String receiver, int change) {
    taken += change;
    byReceiver.merge(receiver, change, Integer::sum);
    byReceiver.remove(receiver, 0);
    byDestination.merge(destination, change, Integer::sum);
    byDestination.remove(destination, 0);
  }
}
