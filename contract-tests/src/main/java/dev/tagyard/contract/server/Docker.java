package dev.tagyard.contract.server;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;

/** Whether Testcontainers can be used. */
final class Docker {
  private Docker() {}

  /**
   * Testcontainers is slow and loud about a missing Docker, so it is asked only on a sign of one.
   */
  static boolean isRunning() {
    return isConfigured() && DockerClientFactory.instance().isDockerAvailable();
  }

  private static boolean isConfigured() {
    String home = System.getProperty("user.home");
    return System.getenv("DOCKER_HOST") != null
        || Stream.of(
                Path.of("/var/run/docker.sock"),
                Path.of(System.getenv().getOrDefault("XDG_RUNTIME_DIR", "/run"), "docker.sock"),
                Path.of(home, ".docker", "run", "docker.sock"),
                Path.of(home, ".docker", "desktop"),
                Path.of(home, ".testcontainers.properties"))
            .anyMatch(Files::exists);
  }
}
