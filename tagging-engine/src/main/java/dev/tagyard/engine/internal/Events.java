package dev.tagyard.engine.internal;

import dev.tagyard.engine.internal.background.TaskPoller;
import dev.tagyard.engine.internal.catalog.Catalogs;
import dev.tagyard.engine.internal.feed.Feed;
import dev.tagyard.engine.internal.feed.Trimming;
import dev.tagyard.engine.internal.feed.webhook.Deliveries;
import dev.tagyard.engine.internal.feed.webhook.DeliveryHints;
import dev.tagyard.engine.internal.feed.webhook.WebhookRegistry;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.engine.internal.write.settle.SettledReads;
import java.util.Optional;

/** The parts that work from the log, wired to the writer and the scheduler. */
final class Events {
  private final Feed feed;
  private final WebhookRegistry webhooks;
  private final Optional<Deliveries> deliveries;

  Events(
      Node node,
      Catalogs catalogs,
      SettledReads reads,
      Writer writer,
      TaskPoller scheduler,
      Options options) {
    this.feed = new Feed(node, reads, writer.observers());
    this.webhooks = new WebhookRegistry(node, reads, writer, options.webhookSender);
    this.deliveries =
        Optional.ofNullable(options.webhookSender)
            .filter(sender -> options.background)
            .map(sender -> new Deliveries(node, catalogs, reads, writer, sender));

    var trimming = new Trimming(node, options.retention);
    writer.observers().onBeforeCommit(trimming::markFirstCommit);
    scheduler.register(BackgroundTask.TRIM, trimming);

    writer.observers().onBeforeCommit(new DeliveryHints(node)::beforeCommit);
    deliveries.ifPresent(
        runner -> {
          writer.observers().onCommit(runner::onCommit);
          scheduler.register(BackgroundTask.DELIVERY, runner);
        });
  }

  Feed feed() {
    return feed;
  }

  WebhookRegistry webhooks() {
    return webhooks;
  }

  void close() {
    feed.close();
    deliveries.ifPresent(Deliveries::close);
  }
}
