package dev.tagyard.postgres;

import dev.tagyard.contract.server.LocalProcess;
import dev.tagyard.contract.server.PostgresServer;
import dev.tagyard.contract.server.Programs;
import dev.tagyard.contract.server.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A real PgBouncer in transaction mode, in front of the shared server. */
final class PgBouncer implements Server {
  /** Taking the server's connections in turn shows up whatever rests on a session. */
  private static final String SETTINGS =
      """
      [databases]
      * = host=%s port=%d
      [pgbouncer]
      listen_addr = %s
      listen_port = %d
      unix_socket_dir =
      auth_type = scram-sha-256
      auth_file = users.txt
      pool_mode = transaction
      server_round_robin = 1
      default_pool_size = %d
      max_client_conn = 500
      log_connections = 0
      log_disconnections = 0
      """;

  private final LocalProcess process = LocalProcess.reserve("pgbouncer");
  private final String direct = PostgresServer.shared().url();

  PgBouncer(int serverConnections) {
    PostgresUrl server = PostgresUrl.parse(direct);
    PostgresUrl.Host host = server.hosts().get(0);
    write("users.txt", "\"%s\" \"%s\"%n".formatted(server.user(), server.password()));
    write(
        "pgbouncer.ini",
        SETTINGS.formatted(
            host.name(), host.port(), LocalProcess.HOST, process.port(), serverConnections));
    List<String> command = new ArrayList<>();
    command.add(Programs.require("pgbouncer", Path.of("/usr/sbin")).toString());
    if ("root".equals(System.getProperty("user.name"))) {
      command.add("--user=nobody");
    }
    command.add("pgbouncer.ini");
    process.start(command, process::acceptsConnections);
  }

  @Override
  public String url() {
    return direct.replaceFirst("@[^/]*", "@" + LocalProcess.HOST + ":" + process.port());
  }

  @Override
  public void close() {
    process.close();
  }

  private void write(String name, String content) {
    try {
      Files.writeString(process.directory().resolve(name), content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
