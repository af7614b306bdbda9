package dev.tagyard.contract.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A server process with a free loopback port, a temporary folder and a log file. It can be stopped
 * or killed, and started again on the same port and data. It is closed when the JVM exits.
 *
 * <pre>{@code
 * var redis = LocalProcess.reserve("redis");
 * redis.start(List.of(program, "--port", "" + redis.port()), redis::acceptsConnections);
 * }</pre>
 */
public final class LocalProcess implements AutoCloseable {
  public static final String HOST = "127.0.0.1";

  private static final Duration PATIENCE = Duration.ofSeconds(90);
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(10);
  private static final int LOG_LINES_SHOWN = 30;

  private final String name;
  private final int port;
  private final Path directory;
  private List<String> command = List.of();
  private BooleanSupplier ready = () -> true;
  private @Nullable Process process;

  private LocalProcess(String name, int port, Path directory) {
    this.name = name;
    this.port = port;
    this.directory = directory;
  }

  /** Picks the port and makes the folder, so that a command can name them. */
  public static LocalProcess reserve(String name) {
    var reserved = new LocalProcess(name, freePort(), Folders.temporary(name));
    Runtime.getRuntime().addShutdownHook(new Thread(reserved::close, "end-" + name));
    return reserved;
  }

  /** A loopback port on which nothing listens just now. */
  public static int freePort() {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public int port() {
    return port;
  }

  /** The working directory of its commands, which closing removes. */
  public Path directory() {
    return directory;
  }

  /** All that its commands have printed. */
  public Path log() {
    return directory.resolve(name + ".log");
  }

  /** Runs a command to its end, such as one that prepares the data, and fails if that does. */
  public void run(List<String> step) {
    Process running = launch(step);
    if (!endsWithin(running, PATIENCE) || running.exitValue() != 0) {
      running.destroyForcibly();
      throw failure("could not run " + String.join(" ", step));
    }
  }

  /** Starts the server, and waits until {@code isReady} holds. */
  public synchronized void start(List<String> serverCommand, BooleanSupplier isReady) {
    command = List.copyOf(serverCommand);
    ready = isReady;
    restart();
  }

  /** Stops the server if it runs, then starts it as before. */
  public synchronized void restart() {
    stop();
    Process started = launch(command);
    process = started;
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!ready.getAsBoolean()) {
      if (endsWithin(started, Duration.ofMillis(25)) || System.nanoTime() - deadline > 0) {
        kill();
        throw failure("did not start");
      }
    }
  }

  /** The id of the server's process, while it runs. */
  public synchronized long pid() {
    if (process == null) {
      throw new IllegalStateException(name + " is not running");
    }
    return process.pid();
  }

  /** The plainest sign of readiness. */
  public boolean acceptsConnections() {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException e) {
      return false;
    }
  }

  /** Sends SIGTERM and waits; a server that lingers is killed. */
  public synchronized void stop() {
    if (process != null) {
      process.destroy();
      endsWithin(process, TIME_TO_STOP);
      kill();
    }
  }

  /** Sends SIGKILL to the server and its children, as a crash would end them. */
  public synchronized void kill() {
    if (process != null) {
      List<ProcessHandle> children = process.descendants().toList();
      process.destroyForcibly();
      children.forEach(ProcessHandle::destroyForcibly);
      endsWithin(process, PATIENCE);
      process = null;
    }
  }

  /** Stops the server and removes its folder. */
  @Override
  public synchronized void close() {
    stop();
    Folders.delete(directory);
  }

  private Process launch(List<String> arguments) {
    try {
      return new ProcessBuilder(arguments)
          .directory(directory.toFile())
          .redirectErrorStream(true)
          .redirectOutput(ProcessBuilder.Redirect.appendTo(log().toFile()))
          .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean endsWithin(Process running, Duration time) {
    try {
      return running.waitFor(time.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while waiting for a server", e);
    }
  }

  private IllegalStateException failure(String what) {
    try {
      List<String> lines = new String(Files.readAllBytes(log()), UTF_8).lines().toList();
      List<String> last = lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size());
      return new IllegalStateException(
          name + " " + what + "; its log ends:\n" + String.join("\n", last));
    } catch (IOException e) {
      return new IllegalStateException(name + " " + what, e);
    }
  }
}
