package dev.tagyard.contract.server;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.Transferable;

/**
 * A DynamoDB for tests: the one that {@code TAGYARD_TEST_DYNAMODB} names, else moto, through this
 * project's launcher. Its URL names no table: {@code dynamodb://?region=R&endpoint=E}.
 */
public final class DynamoDbServer {
  private static final String LAUNCHER = "moto_dynamodb.py";
  private static final String IMAGE = "motoserver/moto:5.1.22";
  private static final int CONTAINER_PORT = 8000;
  private static final ServerSource SOURCE =
      new ServerSource("TAGYARD_TEST_DYNAMODB", DynamoDbServer::inContainer, DynamoDbServer::local);

  private DynamoDbServer() {}

  /** The one server that this JVM's tests share, and do not close. */
  public static Server shared() {
    return SOURCE.shared();
  }

  /** The store URL of a table on a server. */
  public static String urlOf(Server server, String table) {
    return server.url().replaceFirst("//[^?]*", "//" + table);
  }

  /** Starts a moto process of the caller's own. */
  public static Server local() {
    // The interpreter beside moto's own program is the one that can import it.
    Path python = Programs.require("moto_server").resolveSibling("python3");
    var moto = LocalProcess.reserve("moto");
    Path launcher = moto.directory().resolve(LAUNCHER);
    try {
      Files.write(launcher, launcher());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    moto.start(
        List.of(
            python.toString(),
            launcher.toString(),
            LocalProcess.HOST,
            Integer.toString(moto.port())),
        moto::acceptsConnections);
    return Server.started(url(LocalProcess.HOST, moto.port()), moto::close);
  }

  private static Server inContainer() {
    GenericContainer<?> moto = new GenericContainer<>(IMAGE);
    moto.withCopyToContainer(Transferable.of(launcher()), "/" + LAUNCHER)
        .withCreateContainerCmdModifier(command -> command.withEntrypoint("python3"))
        .withCommand("/" + LAUNCHER, "0.0.0.0", Integer.toString(CONTAINER_PORT))
        .withExposedPorts(CONTAINER_PORT)
        .waitingFor(Wait.forLogMessage("ready\\s*", 1))
        .start();
    return Server.started(url(moto.getHost(), moto.getMappedPort(CONTAINER_PORT)), moto::stop);
  }

  private static String url(String host, int port) {
    return "dynamodb://?region=us-east-1&endpoint=http://" + host + ":" + port;
  }

  private static byte[] launcher() {
    try (InputStream source = requireNonNull(DynamoDbServer.class.getResourceAsStream(LAUNCHER))) {
      return source.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
