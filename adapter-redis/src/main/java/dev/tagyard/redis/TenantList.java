package dev.tagyard.redis;

import dev.tagyard.domain.TenantId;
import io.vertx.redis.client.Command;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The list of tenants. On a cluster no script can change it together with a head. These steps keep
 * every tenant that has a head listed, however they interleave and wherever one side stops:
 *
 * <ul>
 *   <li>A first commit stores a new token as a permit beside the head, lists the tenant under that
 *       token, and then commits only if its permit is still there.
 *   <li>A purge reads the list's token, revokes the permits if there is no head, and then unlists
 *       the tenant only if the token is the same.
 * </ul>
 *
 * <p>So a commit that lands after the revocation changed the token after the purge had read it.
 */
record TenantList(Client client, Keys keys) {
  CompletableFuture<List<TenantId>> page(@Nullable TenantId after, int limit) {
    String low = after == null ? "-" : "(" + after;
    return client
        .send(
            Command.ZRANGE,
            keys.tenants(),
            List.of(low, "+", "BYLEX", "LIMIT", "0", Integer.toString(limit)))
        .thenApply(names -> names.stream().map(name -> new TenantId(name.toString())).toList());
  }

  /** Lists a tenant before its first commit, and returns the token that the commit must show. */
  CompletableFuture<String> list(TenantId tenant) {
    String token = UUID.randomUUID().toString();
    return permit(tenant, token)
        .thenCompose(unused -> add(tenant, token))
        .thenApply(added -> token);
  }

  CompletableFuture<Boolean> contains(TenantId tenant) {
    return client.send(Command.ZSCORE, keys.tenants(), List.of(tenant)).thenApply(Objects::nonNull);
  }

  CompletableFuture<Void> unlistIfHeadless(TenantId tenant) {
    return tokenOf(tenant)
        .thenCompose(
            token ->
                revokePermits(tenant)
                    .thenCompose(
                        headless ->
                            headless
                                ? remove(tenant, token)
                                : CompletableFuture.completedFuture(null)));
  }

  CompletableFuture<Void> permit(TenantId tenant, String token) {
    return client
        .run(Script.ADD_PERMIT, permitKeys(tenant), List.of(token))
        .thenAccept(unused -> {});
  }

  CompletableFuture<Void> add(TenantId tenant, String token) {
    return client
        .run(Script.LIST_TENANT, listKeys(), List.of(tenant.value(), token))
        .thenAccept(unused -> {});
  }

  /** It is empty for a tenant that was listed in format 1. */
  CompletableFuture<String> tokenOf(TenantId tenant) {
    return client
        .send(Command.HGET, keys.tenantTokens(), List.of(tenant.value()))
        .thenApply(token -> Objects.toString(token, ""));
  }

  /** Returns false, and does nothing, if the tenant has a head. */
  CompletableFuture<Boolean> revokePermits(TenantId tenant) {
    return client
        .run(Script.REVOKE_PERMITS, permitKeys(tenant), List.of())
        .thenApply(revoked -> revoked.toInteger() == 1);
  }

  CompletableFuture<Void> remove(TenantId tenant, String token) {
    return client
        .run(Script.UNLIST_TENANT, listKeys(), List.of(tenant.value(), token))
        .thenAccept(unused -> {});
  }

  private List<String> permitKeys(TenantId tenant) {
    return List.of(keys.of(tenant).head(), keys.of(tenant).permits());
  }

  private List<String> listKeys() {
    return List.of(keys.tenants(), keys.tenantTokens());
  }
}
