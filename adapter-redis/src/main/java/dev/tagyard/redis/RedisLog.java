package dev.tagyard.redis;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.EventPublisher;
import dev.tagyard.port.LogPage;
import dev.tagyard.port.StoreException;
import dev.tagyard.port.TextForm;
import io.vertx.redis.client.Response;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Each tenant's log as a Stream whose ids are the sequences, with wake-ups on one channel. */
final class RedisLog implements EventPublisher {
  /** The field that an entry's id stands in for, and what follows it there. */
  static final String SEQUENCE = "sequence";

  static final String ID_SUFFIX = "-0";

  private static final System.Logger LOG = System.getLogger(RedisStore.class.getName());
  private static final int MAX_EVENTS_PER_READ = 1_000;

  private final Client client;
  private final Keys keys;
  private final List<Consumer<TenantId>> listeners = new CopyOnWriteArrayList<>();

  RedisLog(Client client, Keys keys) {
    this.client = client;
    this.keys = keys;
  }

  /** Starts hearing wake-ups, and blocks until it does. Without them, polling still works. */
  void listen() {
    try {
      Client.await(client.subscribe(keys.growth(), this::wake));
    } catch (StoreException e) {
      LOG.log(
          System.Logger.Level.WARNING,
          "Events may arrive late, since " + keys.growth() + " cannot be heard. " + e.getMessage());
    }
  }

  private void wake(String tenant) {
    for (Consumer<TenantId> listener : listeners) {
      try {
        listener.accept(new TenantId(tenant));
      } catch (RuntimeException e) {
        LOG.log(System.Logger.Level.WARNING, "A wake-up could not be delivered", e);
      }
    }
  }

  @Override
  public CompletableFuture<LogPage> read(TenantId tenant, long after, int limit) {
    TenantKeys own = keys.of(tenant);
    return client
        .run(
            Script.READ_LOG,
            List.of(own.log(), own.floor()),
            List.of(Long.toString(after), Integer.toString(Math.min(limit, MAX_EVENTS_PER_READ))))
        .thenApply(
            page ->
                new LogPage(
                    Long.parseLong(page.get(0).toString()),
                    page.get(1).stream().map(RedisLog::eventOf).toList()));
  }

  private static Envelope eventOf(Response entry) {
    Map<String, String> fields = new HashMap<>();
    fields.put(SEQUENCE, entry.get(0).toString().replace(ID_SUFFIX, ""));
    Response pairs = entry.get(1);
    for (int i = 0; i < pairs.size(); i += 2) {
      fields.put(pairs.get(i).toString(), pairs.get(i + 1).toString());
    }
    return TextForm.EVENT.read(fields);
  }

  @Override
  public CompletableFuture<Void> trim(TenantId tenant, long through) {
    TenantKeys own = keys.of(tenant);
    return client
        .run(
            Script.TRIM_LOG,
            List.of(own.head(), own.log(), own.floor()),
            List.of(Long.toString(through)))
        .thenAccept(unused -> {});
  }

  @Override
  public void onGrowth(Consumer<TenantId> listener) {
    listeners.add(listener);
  }
}
