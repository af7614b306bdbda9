package dev.tagyard.faults.cluster;

import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.wiring.App;
import dev.tagyard.port.StoreException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The server, with a clock that the harness can set off. It talks to the harness through files in
 * its working directory, and ends when the harness does.
 */
public final class NodeMain {
  static final String CONFIGURATION = "tagyard.yaml";

  /** Holds the duration by which the clock is wrong. */
  static final String OFFSET = "offset";

  /** Appears once it listens, and holds its process id and its port. */
  static final String READY = "ready";

  private NodeMain() {}

  public static void main(String[] args) throws IOException {
    ProcessHandle harness = ProcessHandle.current().parent().orElseThrow();
    var offset = new AtomicReference<>(readOffset());
    InstantSource skewed = () -> Instant.now().plus(offset.get());
    var configuration = Configuration.parse(Files.readString(Path.of(CONFIGURATION)));
    try (App app = App.of(configuration, skewed.withZone(ZoneOffset.UTC))) {
      Waits.require("the store", () -> opensItsStore(app));
      publish(Path.of(READY), ProcessHandle.current().pid() + " " + app.server().start().getPort());
      while (harness.isAlive()) {
        Waits.sleep(Duration.ofMillis(100));
        offset.set(readOffset());
      }
    }
  }

  /** On a busy machine a cold JVM can miss the store's time-out, and a new one would again. */
  private static boolean opensItsStore(App app) {
    try {
      app.store();
      return true;
    } catch (StoreException e) {
      System.err.println(e.getMessage());
      return false;
    }
  }

  /** Writes a file so that no reader sees half of it. */
  static void publish(Path file, String text) {
    try {
      Path draft = Files.writeString(Path.of(file + ".draft"), text);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Duration readOffset() throws IOException {
    return Duration.parse(Files.readString(Path.of(OFFSET)));
  }
}
