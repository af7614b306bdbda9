package dev.tagyard.redis;

import static org.awaitility.Awaitility.await;

import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.TenantId;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** What a test has opened, to be closed in reverse, and the warnings that were logged meanwhile. */
final class Rig implements AutoCloseable {
  static final TenantId ACME = TenantId.of("acme");
  static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private final List<String> warnings = new CopyOnWriteArrayList<>();
  private final Logger log = Logger.getLogger(RedisStore.class.getName());

  Rig() {
    var collector =
        new Handler() {
          @Override
          public void publish(LogRecord record) {
            warnings.add(record.getMessage());
          }

          @Override
          public void flush() {}

          @Override
          public void close() {}
        };
    log.addHandler(collector);
    opened.push(() -> log.removeHandler(collector));
  }

  <T extends AutoCloseable> T keep(T resource) {
    opened.push(resource);
    return resource;
  }

  RedisStore open(String url) {
    String patient = url + (url.contains("?") ? "&" : "?") + RedisFactory.PATIENT;
    return keep(RedisStore.open(RedisFactory.VERTX, url.contains("timeout=") ? url : patient));
  }

  /** A tenant with one record of each kind. */
  TestTenant populated(String url) {
    var tenant = new TestTenant(open(url), ACME);
    tenant.draft().oneOfEach(1).commit();
    return tenant;
  }

  List<String> warnings() {
    return warnings;
  }

  /** Waits until a call gets through, as the first after an outage may not. */
  static void awaitReachable(TestTenant tenant) {
    await()
        .atMost(PATIENCE)
        .ignoreExceptionsInstanceOf(CompletionException.class)
        .until(() -> !tenant.head().isEmpty());
  }

  @Override
  public void close() throws Exception {
    while (!opened.isEmpty()) {
      opened.pop().close();
    }
  }
}
