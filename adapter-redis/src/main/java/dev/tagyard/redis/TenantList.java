package dev.tagyard.redis;

import dev.tagyard.domain.TenantId;
import io.vertx.redis.client.Command;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The list of tenants. On a cluster no script can change it together with a head, so each side of a
 * race repairs it afterwards: a first commit lists its tenant before and after, and a purge looks
 * at the head again once it has struck the name out.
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

  CompletableFuture<Void> add(TenantId tenant) {
    return client
        .send(Command.ZADD, keys.tenants(), List.of("0", tenant.value()))
        .thenAccept(unused -> {});
  }

  /** Lists the tenant if it has a head, and otherwise strikes it out. */
  CompletableFuture<Void> reconcile(TenantId tenant) {
    return listOr(
        tenant,
        () ->
            client
                .send(Command.ZREM, keys.tenants(), List.of(tenant.value()))
                .thenCompose(
                    removed -> listOr(tenant, () -> CompletableFuture.completedFuture(null))));
  }

  private CompletableFuture<Void> listOr(
      TenantId tenant, Supplier<CompletableFuture<Void>> ifHeadless) {
    return client
        .send(Command.EXISTS, keys.of(tenant).head(), List.of())
        .thenCompose(heads -> heads.toInteger() == 1 ? add(tenant) : ifHeadless.get());
  }
}
