package dev.tagyard.redis;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.BlockLog;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.EventBlock;
import dev.tagyard.port.StoreException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/**
 * Each tenant's log as a sorted set of blocks, scored by their last sequence, with wake-ups on one
 * channel. A member starts with that sequence too, which makes it unique.
 */
final class RedisLog extends BlockLog {

  private static final System.Logger LOG = System.getLogger(RedisStore.class.getName());
  private static final int MAX_EVENTS_PER_READ = 1_000;

  private final Client client;
  private final Keys keys;
  private final List<Consumer<TenantId>> listeners = new CopyOnWriteArrayList<>();

  RedisLog(Client client, Keys keys) {
    this.client = client;
    this.keys = keys;
  }

  /**
   * Subscribes to wake-ups, and blocks until that is confirmed. Without them, polling still works.
   */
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

  static void addEvents(TenantKeys tenant, List<Envelope> events, WriteBatch batch) {
    for (EventBlock block : EventBlock.pack(events)) {
      batch.add(WriteBatch.Operation.ZADD, tenant.events(), block.last(), memberOf(block));
    }
  }

  @Override
  protected CompletableFuture<Blocks> blocks(TenantId tenant, long after, long through, int limit) {
    TenantKeys own = keys.of(tenant);
    long last = after + Math.min(through - after, MAX_EVENTS_PER_READ + EventBlock.MAX_EVENTS);
    return client
        .run(Script.READ_LOG, List.of(own.events(), own.eventFloor()), List.of(after, last, limit))
        .thenApply(
            page ->
                new Blocks(
                    Long.parseLong(page.get(0).toString()),
                    page.get(1).stream().map(member -> blockOf(member.toBytes())).toList()));
  }

  @Override
  protected CompletableFuture<Boolean> swapBlock(
      TenantId tenant, EventBlock expected, EventBlock next) {
    String events = keys.of(tenant).events();
    byte[] old = memberOf(expected);
    WriteBatch batch =
        new WriteBatch(events)
            .add(WriteBatch.Operation.ZREM, events, old)
            .add(WriteBatch.Operation.ZADD, events, next.last(), memberOf(next));
    return client
        .run(Script.SWAP_BLOCK, batch.keys(), List.of(batch.pack(), old))
        .thenApply(swapped -> swapped.toInteger() == 1);
  }

  @Override
  protected CompletableFuture<Void> dropBlocks(TenantId tenant, long through) {
    TenantKeys own = keys.of(tenant);
    return client
        .run(Script.TRIM_LOG, List.of(own.head(), own.events(), own.eventFloor()), List.of(through))
        .thenAccept(unused -> {});
  }

  private static byte[] memberOf(EventBlock block) {
    return Bytes.concat(
        ByteBuffer.allocate(Long.BYTES).putLong(block.last()).array(), block.bytes());
  }

  private static EventBlock blockOf(byte[] member) {
    return new EventBlock(
        ByteBuffer.wrap(member).getLong(), Arrays.copyOfRange(member, Long.BYTES, member.length));
  }

  @Override
  public void onGrowth(Consumer<TenantId> listener) {
    listeners.add(listener);
  }
}
