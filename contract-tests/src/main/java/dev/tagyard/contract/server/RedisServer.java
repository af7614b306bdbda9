package dev.tagyard.contract.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/**
 * Redis or Valkey for tests: a shared server, a shared cluster, or a local process of a test's own,
 * which it may stop, kill and restart.
 */
public final class RedisServer implements Server {
  static final String IMAGE = "valkey/valkey:9.1";

  private static final String NOT_DURABLE = "?durability=none";
  private static final int PORT = 6379;
  private static final int REPLY_MILLIS = 60_000;

  private static final ServerSource SINGLE =
      new ServerSource("TAGYARD_TEST_REDIS", () -> container(NOT_DURABLE), RedisServer::inMemory);
  private static final String[] SYNCED = {"--appendonly", "yes", "--appendfsync", "always"};
  private static final ServerSource DURABLE =
      new ServerSource("TAGYARD_TEST_REDIS", () -> container("", SYNCED), RedisServer::durable);
  private static final ServerSource CLUSTER =
      new ServerSource(
          "TAGYARD_TEST_REDIS_CLUSTER", RedisCluster::container, RedisCluster::unsynced);

  private final LocalProcess process;
  private final String parameters;

  private RedisServer(LocalProcess process, String parameters) {
    this.parameters = parameters;
    this.process = process;
  }

  /** The server that this JVM's tests share, which {@code TAGYARD_TEST_REDIS} can name. */
  public static Server shared() {
    return SINGLE.shared();
  }

  /** As {@link #shared}, but one that it starts waits for its disk, so that its times count. */
  public static Server sharedDurable() {
    return DURABLE.shared();
  }

  /** The cluster that they share, which {@code TAGYARD_TEST_REDIS_CLUSTER} can name. */
  public static Server sharedCluster() {
    return CLUSTER.shared();
  }

  /**
   * Starts a private server that syncs each write to its append-only file before it answers.
   *
   * @param options more of the server's own, such as {@code "--requirepass", "secret"}
   */
  public static RedisServer durable(String... options) {
    return start(Stream.concat(Stream.of(SYNCED), Stream.of(options)), "");
  }

  /**
   * Starts a private server that writes nothing to disk unless its {@code options} say so. Its URL
   * says {@code durability=none}.
   */
  public static RedisServer inMemory(String... options) {
    return start(Stream.of(options), NOT_DURABLE);
  }

  private static RedisServer start(Stream<String> options, String parameters) {
    String program = program().toString();
    var server = new RedisServer(LocalProcess.reserve("redis"), parameters);
    Stream<String> basics =
        Stream.of(
            program,
            "--bind",
            LocalProcess.HOST,
            "--port",
            Integer.toString(server.port()),
            "--save",
            "");
    server.process.start(Stream.concat(basics, options).toList(), server::isReady);
    return server;
  }

  private static Path program() {
    try {
      return Programs.require("valkey-server");
    } catch (Programs.NotInstalled e) {
      return Programs.require("redis-server");
    }
  }

  private static Server container(String parameters, String... options) {
    GenericContainer<?> container = new GenericContainer<>(IMAGE);
    container
        .withCommand(
            Stream.concat(Stream.of("valkey-server"), Stream.of(options)).toArray(String[]::new))
        .withExposedPorts(PORT)
        .waitingFor(Wait.forLogMessage(".*Ready to accept connections.*", 1))
        .start();
    return Server.started(
        "redis://" + container.getHost() + ":" + container.getMappedPort(PORT) + parameters,
        container::stop);
  }

  private boolean isReady() {
    try {
      return !command("PING").startsWith("LOADING");
    } catch (UncheckedIOException e) {
      return false;
    }
  }

  /**
   * Sends one line, such as {@code SCRIPT FLUSH}, as the default user. Returns the text of a reply
   * or an error; of a list, only its length.
   */
  public String command(String line) {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), port())) {
      socket.setSoTimeout(REPLY_MILLIS);
      socket.getOutputStream().write((line + "\r\n").getBytes(UTF_8));
      var reply = new DataInputStream(socket.getInputStream());
      var first = new ByteArrayOutputStream();
      byte type = reply.readByte();
      for (byte next = reply.readByte(); next != '\n'; next = reply.readByte()) {
        first.write(next);
      }
      String text = first.toString(UTF_8).strip();
      return type == '$'
          ? new String(reply.readNBytes(Math.max(0, Integer.parseInt(text))), UTF_8)
          : text;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String url() {
    return "redis://" + LocalProcess.HOST + ":" + port() + parameters;
  }

  public int port() {
    return process.port();
  }

  /** Where it keeps its snapshot and its append-only files. */
  public Path directory() {
    return process.directory();
  }

  /** Shuts it down in good order, and keeps its files. */
  public void stop() {
    process.stop();
  }

  /** Ends it with SIGKILL, and keeps its files. */
  public void kill() {
    process.kill();
  }

  /** Starts it again on the same port and files, and waits until it has loaded them. */
  public void restart() {
    process.restart();
  }

  @Override
  public void close() {
    process.close();
  }
}
