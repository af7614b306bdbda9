package dev.tagyard.contract.fault;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.EventPublisher;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.LogPage;
import dev.tagyard.port.Pace;
import dev.tagyard.port.Range;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A store that passes every call to another. Subclasses override what they change. */
public class ForwardingStore implements Store, TagRepository, EventPublisher {
  private final Store store;

  public ForwardingStore(Store store) {
    this.store = store;
  }

  /** Makes each call that only reads. */
  protected <T> CompletableFuture<T> aroundRead(Supplier<CompletableFuture<T>> call) {
    return call.get();
  }

  /** Makes each call that writes, but for {@link #commit}. */
  protected <T> CompletableFuture<T> aroundWrite(Supplier<CompletableFuture<T>> call) {
    return call.get();
  }

  @Override
  public final TagRepository repository() {
    return this;
  }

  @Override
  public final EventPublisher events() {
    return this;
  }

  @Override
  public Pace pace() {
    return store.pace();
  }

  @Override
  public CompletableFuture<Optional<Instant>> time() {
    return store.time();
  }

  @Override
  public void close() {
    store.close();
  }

  @Override
  public CompletableFuture<Head> head(TenantId tenant) {
    return aroundRead(() -> store.repository().head(tenant));
  }

  @Override
  public CompletableFuture<CommitOutcome> commit(Commit commit) {
    return store.repository().commit(commit);
  }

  @Override
  public CompletableFuture<Head> swapClaim(
      TenantId tenant, @Nullable String expected, @Nullable String next) {
    return aroundWrite(() -> store.repository().swapClaim(tenant, expected, next));
  }

  @Override
  public CompletableFuture<Map<StoreKey, String>> get(
      TenantId tenant, Keyspace keyspace, Set<StoreKey> keys) {
    return aroundRead(() -> store.repository().get(tenant, keyspace, keys));
  }

  @Override
  public CompletableFuture<List<StoreKey>> scan(TenantId tenant, Range range) {
    return aroundRead(() -> store.repository().scan(tenant, range));
  }

  @Override
  public CompletableFuture<Boolean> swap(
      TenantId tenant, StoreKey key, @Nullable String expected, @Nullable String next) {
    return aroundWrite(() -> store.repository().swap(tenant, key, expected, next));
  }

  @Override
  public CompletableFuture<List<TenantId>> tenants(@Nullable TenantId after, int limit) {
    return aroundRead(() -> store.repository().tenants(after, limit));
  }

  @Override
  public CompletableFuture<Void> markDue(DueHint hint) {
    return aroundWrite(() -> store.repository().markDue(hint));
  }

  @Override
  public CompletableFuture<List<DueHint>> due(Instant until, int limit) {
    return aroundRead(() -> store.repository().due(until, limit));
  }

  @Override
  public CompletableFuture<Void> postponeDue(DueHint seen, @Nullable Instant next) {
    return aroundWrite(() -> store.repository().postponeDue(seen, next));
  }

  @Override
  public CompletableFuture<Boolean> purge(TenantId tenant, String version) {
    return aroundWrite(() -> store.repository().purge(tenant, version));
  }

  @Override
  public CompletableFuture<LogPage> read(TenantId tenant, long after, int limit) {
    return aroundRead(() -> store.events().read(tenant, after, limit));
  }

  @Override
  public CompletableFuture<Void> trim(TenantId tenant, long through) {
    return aroundWrite(() -> store.events().trim(tenant, through));
  }

  @Override
  public CompletableFuture<Void> replace(TenantId tenant, List<Change<Envelope>> changes) {
    return aroundWrite(() -> store.events().replace(tenant, changes));
  }

  @Override
  public void onGrowth(Consumer<TenantId> listener) {
    store.events().onGrowth(listener);
  }
}
