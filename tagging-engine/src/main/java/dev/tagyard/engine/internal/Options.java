package dev.tagyard.engine.internal;

import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.engine.event.EventSink;
import dev.tagyard.engine.event.Retention;
import dev.tagyard.engine.internal.support.memory.HeapShare;
import dev.tagyard.engine.webhook.WebhookSender;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** The builder's settings, with their defaults. */
public final class Options {
  public Clock clock = Clock.systemUTC();
  public boolean clockTrusted;
  public TenantPolicy defaultPolicy = TenantPolicy.DEFAULT;
  public boolean background = true;
  public long workBudget = 1_000_000;
  public long indexBytes = HeapShare.INDEX.bytes();
  public long workBytes = HeapShare.WORK.bytes();
  public Retention retention = Retention.DEFAULT;
  public @Nullable WebhookSender webhookSender;
  public @Nullable EventSink eventSink;
}
