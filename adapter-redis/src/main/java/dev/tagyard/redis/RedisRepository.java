package dev.tagyard.redis;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.FlatKeys;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The repository port as commands and scripts. An empty argument stands for null. */
final class RedisRepository implements TagRepository {

  private final Client client;
  private final Keys keys;
  private final TenantList tenants;
  private final Committer committer;

  RedisRepository(Client client, Keys keys) {
    this.client = client;
    this.keys = keys;
    this.tenants = new TenantList(client, keys);
    this.committer = new Committer(client, keys, tenants);
  }

  @Override
  public CompletableFuture<Head> head(TenantId tenant) {
    return client
        .send(Command.GET, keys.of(tenant).head(), List.of())
        .thenApply(StoredHead::decode);
  }

  @Override
  public CompletableFuture<CommitOutcome> commit(Commit commit) {
    return committer.commit(commit);
  }

  @Override
  public CompletableFuture<Head> swapClaim(
      TenantId tenant, @Nullable String expected, @Nullable String next) {
    return client
        .run(
            Script.SWAP_CLAIM,
            List.of(keys.of(tenant).head()),
            List.of(requireNonNullElse(expected, ""), requireNonNullElse(next, "")))
        .thenApply(StoredHead::decode);
  }

  @Override
  public CompletableFuture<Map<StoreKey, String>> get(
      TenantId tenant, Keyspace keyspace, Set<StoreKey> wanted) {
    return keyspacesOf(tenant).get(keyspace, wanted);
  }

  @Override
  public CompletableFuture<List<StoreKey>> scan(TenantId tenant, Range range) {
    return keyspacesOf(tenant).scan(range);
  }

  @Override
  public CompletableFuture<Boolean> swap(
      TenantId tenant, StoreKey key, @Nullable String expected, @Nullable String next) {
    return keyspacesOf(tenant).swap(key, expected, next);
  }

  private Keyspaces keyspacesOf(TenantId tenant) {
    return new Keyspaces(client, keys.of(tenant));
  }

  @Override
  public CompletableFuture<List<TenantId>> tenants(@Nullable TenantId after, int limit) {
    return tenants.page(after, limit);
  }

  @Override
  public CompletableFuture<Void> markDue(DueHint hint) {
    return client
        .run(Script.MARK_DUE, keys.hints(), List.of(idOf(hint), millis(hint.at()), hint.token()))
        .thenAccept(unused -> {});
  }

  @Override
  public CompletableFuture<List<DueHint>> due(Instant until, int limit) {
    return client
        .run(Script.LIST_DUE, keys.hints(), List.of(millis(until), Integer.toString(limit)))
        .thenApply(hints -> hints.stream().map(RedisRepository::hintOf).toList());
  }

  @Override
  public CompletableFuture<Void> postponeDue(DueHint seen, @Nullable Instant next) {
    return client
        .run(Script.POSTPONE_DUE, keys.hints(), List.of(idOf(seen), seen.token(), millis(next)))
        .thenAccept(unused -> {});
  }

  private static String idOf(DueHint hint) {
    return FlatKeys.join(List.of(hint.tenant().value(), hint.task()));
  }

  private static DueHint hintOf(Response hint) {
    List<String> id = FlatKeys.split(hint.get(0).toString());
    return new DueHint(
        new TenantId(id.get(0)),
        id.get(1),
        Instant.ofEpochMilli(hint.get(1).toLong()),
        hint.get(2).toString());
  }

  private static String millis(@Nullable Instant time) {
    return time == null ? "" : Long.toString(time.toEpochMilli());
  }

  @Override
  public CompletableFuture<Boolean> purge(TenantId tenant, String version) {
    return client
        .run(Script.PURGE, keys.of(tenant).all(), List.of(version))
        .thenCompose(unlinked -> tenants.unlistIfHeadless(tenant))
        .thenApply(unused -> true);
  }
}
