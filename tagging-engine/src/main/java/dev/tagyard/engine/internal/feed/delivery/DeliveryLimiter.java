package dev.tagyard.engine.internal.feed.delivery;

import dev.tagyard.engine.webhook.WebhookUrl;
import java.util.HashMap;
import java.util.Map;

/** Limits a node's concurrent deliveries, so that one dead receiver cannot take them all. */
final class DeliveryLimiter {
  private static final int TOTAL = 512;

  /** Each of many tenants may have a webhook to one host. */
  private static final int PER_HOST = TOTAL / 2;

  /** A system webhook has a route in every tenant. */
  private static final int PER_WEBHOOK = 32;

  private final Map<String, Integer> byHost = new HashMap<>();
  private final Map<String, Integer> byWebhook = new HashMap<>();
  private int taken;

  /** Returns false if a limit has been reached. */
  boolean tryAcquire(String webhook, WebhookUrl url) {
    boolean allowed =
        taken < TOTAL
            && byHost.getOrDefault(hostOf(url), 0) < PER_HOST
            && byWebhook.getOrDefault(webhook, 0) < PER_WEBHOOK;
    if (allowed) {
      count(webhook, url, 1);
    }
    return allowed;
  }

  void release(String webhook, WebhookUrl url) {
    count(webhook, url, -1);
  }

  private void count(String webhook, WebhookUrl url, int change) {
    taken += change;
    byHost.merge(hostOf(url), change, Integer::sum);
    byHost.remove(hostOf(url), 0);
    byWebhook.merge(webhook, change, Integer::sum);
    byWebhook.remove(webhook, 0);
  }

  private static String hostOf(WebhookUrl url) {
    return url.host() + ":" + url.port();
  }
}
