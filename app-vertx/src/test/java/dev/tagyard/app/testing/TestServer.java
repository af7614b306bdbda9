package dev.tagyard.app.testing;

import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.wiring.App;
import dev.tagyard.contract.engine.TestClock;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A real server in this process, on a free port, with SQLite in memory and a clock that stands
 * still. Share one in a class, and give each test its own tenant:
 *
 * <pre>{@code
 * @AutoClose static final TestServer server = TestServer.start();
 * final Api api = server.newTenant();
 * }</pre>
 */
public final class TestServer implements AutoCloseable {
  private final AtomicInteger tenants = new AtomicInteger();
  private final TestClock clock;
  private final App app;
  private final URI url;

  private TestServer(String yaml, TestClock clock) {
    String store = yaml.contains("store:") ? "" : "store: 'sqlite::memory:'\n";
    this.clock = clock;
    this.app = App.of(Configuration.parse("port: 0\n" + store + yaml), clock);
    this.url = app.server().start();
  }

  public static TestServer start() {
    return start("");
  }

  /** With these lines of configuration, which may name another {@code store}. */
  public static TestServer start(String yaml) {
    return start(yaml, new TestClock());
  }

  /** With a clock that outlives it, for a restart or a second node. */
  public static TestServer start(String yaml, TestClock clock) {
    return new TestServer(yaml, clock);
  }

  public Api tenant(String name) {
    return new Api(url, name, Map.of());
  }

  public Api newTenant() {
    return tenant("tenant-" + tenants.incrementAndGet());
  }

  public URI url() {
    return url;
  }

  public TestClock clock() {
    return clock;
  }

  public App app() {
    return app;
  }

  @Override
  public void close() {
    app.close();
  }
}
