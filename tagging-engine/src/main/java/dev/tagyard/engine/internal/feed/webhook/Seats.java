package dev.tagyard.engine.internal.feed.webhook;

import dev.tagyard.engine.webhook.WebhookUrl;
import java.util.HashMap;
import java.util.Map;

/** How many deliveries a node has under way, shared so that a dead receiver leaves room. */
final class Seats {
  private static final int IN_ALL = 512;

  /** Each of many tenants may have a webhook to one host. */
  private static final int PER_HOST = IN_ALL / 2;

  /** A system webhook has a lane in every tenant. */
  private static final int PER_WEBHOOK = 32;

  private final Map<String, Integer> byHost = new HashMap<>();
  private final Map<String, Integer> byWebhook = new HashMap<>();
  private int taken;

  /** Returns false if there is no room. */
  boolean take(String webhook, WebhookUrl url) {
    boolean room =
        taken < IN_ALL
            && byHost.getOrDefault(hostOf(url), 0) < PER_HOST
            && byWebhook.getOrDefault(webhook, 0) < PER_WEBHOOK;
    if (room) {
      count(webhook, url, 1);
    }
    return room;
  }

  void leave(String webhook, WebhookUrl url) {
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
