package com.example.memory;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.EventPublisher;
import dev.tagyard.port.LogPage;
import dev.tagyard.port.Pace;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreFormat;
import dev.tagyard.port.TagRepository;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Tagyard's ports on plain collections. */
public final class MemoryStore implements Store, EventPublisher {
  private final MemoryDatabase database;
  private final Connection connection;
  private final List<Consumer<TenantId>> listeners = new CopyOnWriteArrayList<>();

  @SuppressWarnings("UnnecessaryLambda") // close() must remove this same object.
  private final Consumer<TenantId> wakeUp =
      tenant -> listeners.forEach(listener -> listener.accept(tenant));

  public MemoryStore(MemoryDatabase database) {
    StoreFormat.requireReadable(database.format, "the memory database");
    this.database = database;
    this.connection = new Connection(database);
    database.listeners.add(wakeUp);
  }

  @Override
  public TagRepository repository() {
    return new MemoryRepository(connection);
  }

  @Override
  public EventPublisher events() {
    return this;
  }

  @Override
  public Pace pace() {
    return new Pace(1_000, Duration.ofMillis(20), Duration.ofSeconds(1));
  }

  @Override
  public CompletableFuture<LogPage> read(TenantId tenant, long after, int limit) {
    return connection.read(
        tenant,
        data ->
            new LogPage(
                data.floor,
                data.log.tailMap(after, false).values().stream().limit(limit).toList()));
  }

  @Override
  public CompletableFuture<Void> trim(TenantId tenant, long through) {
    return connection.run(
        locked -> {
          TenantData data = locked.read(tenant);
          data.floor = Math.max(data.floor, through);
          data.log.headMap(through, true).clear();
        });
  }

  @Override
  public CompletableFuture<Void> replace(TenantId tenant, List<Change<Envelope>> changes) {
    return connection.run(
        locked ->
            changes.forEach(
                change ->
                    locked
                        .read(tenant)
                        .log
                        .replace(change.latest().sequence(), change.before(), change.after())));
  }

  @Override
  public void onGrowth(Consumer<TenantId> listener) {
    listeners.add(listener);
  }

  @Override
  public void close() {
    database.listeners.remove(wakeUp);
    connection.close();
  }
}
