package dev.tagyard.contract.server;

import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where one kind of server comes from: an environment variable, else a container where Docker runs,
 * else a local process. With none of these it fails, so that no test is skipped in silence.
 */
public final class ServerSource {
  private final String variable;
  private final Supplier<Server> container;
  private final Supplier<Server> local;
  private @Nullable Server shared;

  /**
   * Starts nothing yet.
   *
   * @param variable holds the URL of the user's own server, such as {@code TAGYARD_TEST_POSTGRES}
   * @param local finds its programs with {@link Programs#require}
   */
  public ServerSource(String variable, Supplier<Server> container, Supplier<Server> local) {
    this.variable = variable;
    this.container = container;
    this.local = local;
  }

  /** The one server that this JVM's tests share, and do not close. */
  public synchronized Server shared() {
    if (shared == null) {
      shared = choose(System.getenv(), Docker::isRunning);
    }
    return shared;
  }

  Server choose(Map<String, String> environment, BooleanSupplier dockerRuns) {
    String url = environment.getOrDefault(variable, "");
    if (!url.isBlank()) {
      return () -> url;
    }
    if (dockerRuns.getAsBoolean()) {
      return container.get();
    }
    try {
      return local.get();
    } catch (Programs.NotInstalled e) {
      throw new IllegalStateException(
          "no server to test against: set %s to one's URL, or start Docker; or, as %s"
              .formatted(variable, e.getMessage()),
          e);
    }
  }
}
