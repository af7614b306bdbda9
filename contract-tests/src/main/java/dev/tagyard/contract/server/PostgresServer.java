package dev.tagyard.contract.server;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** A real PostgreSQL that asks for a SCRAM password: one that tests share, or a private one. */
public final class PostgresServer implements Server {
  private static final String USER = "tagyard";
  private static final String PASSWORD = UUID.randomUUID().toString();
  private static final int USUAL_PORT = 5432;
  private static final String CONNECTIONS = "max_connections=300";
  private static final List<String> QUICK =
      List.of("fsync=off", "full_page_writes=off", CONNECTIONS);
  private static final ServerSource SOURCE =
      new ServerSource("TAGYARD_TEST_POSTGRES", () -> container(QUICK), () -> start(QUICK));
  private static final ServerSource DURABLE =
      new ServerSource(
          "TAGYARD_TEST_POSTGRES",
          () -> container(List.of(CONNECTIONS)),
          () -> durable(CONNECTIONS));

  private final LocalProcess process;
  private final PostgresPrograms programs;
  private final List<String> settings;

  private PostgresServer(LocalProcess process, PostgresPrograms programs, List<String> settings) {
    this.settings = settings;
    this.process = process;
    this.programs = programs;
  }

  /**
   * The server that this JVM's tests share, and do not close: the one at {@code
   * TAGYARD_TEST_POSTGRES}, else a container or a local process that does not wait for its disk.
   */
  public static Server shared() {
    return SOURCE.shared();
  }

  /** As {@link #shared}, but one that it starts waits for its disk, so that its times count. */
  public static Server sharedDurable() {
    return DURABLE.shared();
  }

  /**
   * Starts a local process of the caller's own, as durable as PostgreSQL is by default.
   *
   * @param settings such as {@code shared_buffers=512MB}
   */
  public static PostgresServer durable(String... settings) {
    return start(List.of(settings));
  }

  @Override
  public String url() {
    return url(LocalProcess.HOST, process.port());
  }

  /** Writes a file that only the server can read, such as a key, into its data directory. */
  public void install(String name, String content) {
    try {
      Path file = Files.writeString(process.directory().resolve("data").resolve(name), content);
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
      PostgresPrograms.handOver(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Restarts this server with a synchronous standby, and returns that. From then on a commit waits
   * until the standby has it.
   */
  public PostgresServer synchronousStandby() {
    return start(
        settings,
        standby -> {
          standby.process.run(
              standby.programs.command(
                  "pg_basebackup",
                  "--dbname=" + url(),
                  "--pgdata=data",
                  "--write-recovery-conf",
                  "--checkpoint=fast",
                  "--no-sync"));
          install("postgresql.auto.conf", "synchronous_standby_names = '*'\n");
          restart();
        });
  }

  /** Makes a standby the primary, and waits until it takes writes. */
  public void promote() {
    process.run(programs.command("pg_ctl", "promote", "--pgdata=data", "--wait"));
  }

  /** Starts it again as a standby that follows nobody, so it answers reads from its old data. */
  public synchronized void restartAsStandby() {
    install("standby.signal", "");
    restart();
  }

  /** Shuts down cleanly, ending its sessions. SIGTERM alone would wait for them. */
  public synchronized void stop() {
    if (process.acceptsConnections()) {
      process.run(programs.command("pg_ctl", "stop", "--pgdata=data", "--mode=fast"));
    }
    process.stop();
  }

  /** Sends SIGKILL to all of its processes. */
  public synchronized void kill() {
    process.kill();
    await().atMost(Duration.ofMinutes(1)).until(() -> !process.acceptsConnections());
  }

  /** Stops it if it runs, and starts it on the same port and data. */
  public synchronized void restart() {
    stop();
    // It refuses to start while a killed process still holds its shared memory.
    await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .atMost(Duration.ofMinutes(1))
        .ignoreException(IllegalStateException.class)
        .untilAsserted(process::restart);
  }

  @Override
  public synchronized void close() {
    stop();
    process.close();
  }

  private static PostgresServer start(List<String> settings) {
    return start(settings, PostgresServer::initialise);
  }

  private static PostgresServer start(List<String> settings, Consumer<PostgresServer> makeData) {
    var process = LocalProcess.reserve("postgres");
    try {
      var server =
          new PostgresServer(process, PostgresPrograms.workingIn(process.directory()), settings);
      PostgresPrograms.handOver(
          Files.writeString(process.directory().resolve("password"), ScramVerifier.of(PASSWORD)));
      makeData.accept(server);
      process.start(server.command(), server::isReady);
      return server;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void initialise() {
    process.run(
        programs.command(
            "initdb",
            "--pgdata=data",
            "--username=" + USER,
            "--pwfile=password",
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            "--locale=C",
            "--no-sync"));
  }

  private List<String> command() {
    List<String> command =
        programs.command(
            "postgres", "-D", "data", "-h", LocalProcess.HOST, "-p", "" + process.port(), "-k", "");
    settings.forEach(setting -> command.add("--" + setting));
    return command;
  }

  /** It listens before it has recovered, so an open port is not enough. */
  private boolean isReady() {
    if (!process.acceptsConnections()) {
      return false;
    }
    try {
      process.run(
          programs.command(
              "pg_isready", "-q", "-h", LocalProcess.HOST, "-p", "" + process.port(), "-U", USER));
      return true;
    } catch (IllegalStateException notYet) {
      return false;
    }
  }

  private static Server container(List<String> settings) {
    var container = new GenericContainer<>("postgres:18");
    container
        .withEnv(Map.of("POSTGRES_USER", USER, "POSTGRES_PASSWORD", PASSWORD))
        .withCommand(settings.stream().map(setting -> "--" + setting).toArray(String[]::new))
        .withExposedPorts(USUAL_PORT)
        // The image starts the server twice: first to set it up, then for good.
        .waitingFor(Wait.forLogMessage(".*ready to accept connections.*\\s", 2))
        .start();
    return Server.started(
        url(container.getHost(), container.getMappedPort(USUAL_PORT)), container::stop);
  }

  private static String url(String host, int port) {
    return "postgresql://" + USER + ":" + PASSWORD + "@" + host + ":" + port + "/postgres";
  }
}
