package dev.tagyard.faults.cluster;

import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.wiring.App;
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

  /** Holds the offset that the node has taken up. */
  static final String OFFSET_IN_USE = "offset-in-use";

  /** Appears once it listens, and holds its process id and its port. */
  static final String READY = "ready";

  private NodeMain() {}

  public static void main(String[] args) throws IOException {
    ProcessHandle harness = ProcessHandle.current().parent().orElseThrow();
    Duration first = read(Path.of(OFFSET));
    var offset = new AtomicReference<>(first);
    InstantSource skewed = () -> Instant.now().plus(offset.get());
    var configuration = Configuration.parse(Files.readString(Path.of(CONFIGURATION)));
    publish(Path.of(OFFSET_IN_USE), first.toString());
    try (App app = App.of(configuration, skewed.withZone(ZoneOffset.UTC))) {

      publish(Path.of(READY), ProcessHandle.current().pid() + " " + app.server().start().getPort());
      while (harness.isAlive()) {
        Waits.sleep(Duration.ofMillis(100));
        Duration wanted = read(Path.of(OFFSET));
        if (!offset.getAndSet(wanted).equals(wanted)) {
          publish(Path.of(OFFSET_IN_USE), wanted.toString());
        }
      }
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

  static Duration read(Path offset) {
    try {
      return Duration.parse(Files.readString(offset));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
