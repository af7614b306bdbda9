package dev.tagyard.app.webhook;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Finds a host's addresses, without blocking. */
@FunctionalInterface
interface Resolver {
  CompletableFuture<List<InetAddress>> resolve(String host);

  /**
   * The system's resolver. A host that is slow to resolve holds one thread, however many wait on
   * it.
   */
  static Resolver system(Vertx vertx) {
    WorkerExecutor threads = vertx.createSharedWorkerExecutor("tagyard-resolver", 32);
    return Caffeine.newBuilder()
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofSeconds(10))
            .<String, List<InetAddress>>buildAsync(
                (host, unused) ->
                    threads
                        .executeBlocking(() -> addressesOf(host), false)
                        .toCompletionStage()
                        .toCompletableFuture())
        ::get;
  }

  /** Empty if the host is unknown. */
  private static List<InetAddress> addressesOf(String host) {
    try {
      return List.of(InetAddress.getAllByName(host));
    } catch (UnknownHostException e) {
      return List.of();
    }
  }
}
