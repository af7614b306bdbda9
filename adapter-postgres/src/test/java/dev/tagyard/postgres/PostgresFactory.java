package dev.tagyard.postgres;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.server.PostgresServer;
import dev.tagyard.contract.server.Server;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreUrl;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.Function;

/** A sandbox is a schema on the given server. */
public record PostgresFactory(
    Server server, Function<String, Store> opener, boolean ownsConnections)
    implements StoreFactory {
  /** Opens stores as the server does. */
  PostgresFactory(Server server) {
    this(server, Client.VERTX::open, true);
  }

  /** For the evaluation: a test server that syncs each commit, as the other stores do. */
  public PostgresFactory() {
    this(() -> PostgresServer.sharedDurable().url());
  }

  static PostgresFactory shared() {
    return new PostgresFactory(PostgresServer.shared());
  }

  @Override
  public String name() {
    return "PostgreSQL";
  }

  @Override
  public Optional<StoreFactory> at(String url) {
    if (!url.matches("(?s)postgres(ql)?:.*")) {
      return Optional.empty();
    }
    PostgresUrl.parse(url);
    return Optional.of(new PostgresFactory(() -> url));
  }

  @Override
  public boolean sendsWakeUps() {
    try (var admin = new Admin(server.url())) {
      admin.run("SELECT");
      return ownsConnections && !admin.connector().isThroughPooler();
    }
  }

  @Override
  public Sandbox newSandbox() {
    String schema = "tagyard_" + UUID.randomUUID().toString().replace("-", "");
    return new SchemaSandbox(server.urlWith("schema", schema), schema, opener);
  }

  private record SchemaSandbox(String url, String schema, Function<String, Store> opener)
      implements Sandbox {
    @Override
    public Store open() {
      return opener.apply(url);
    }

    @Override
    public void stampFormat(int format) {
      Admin.run(url, "UPDATE " + schema + ".store_format SET version = " + format);
    }

    @Override
    public String describe() {
      return StoreUrl.parse(url)
          + ", "
          + value(
              "SELECT string_agg(name || '=' || setting, ', ' ORDER BY name) FROM pg_settings"
                  + " WHERE name IN ('server_version', 'fsync', 'synchronous_commit')");
    }

    @Override
    public OptionalLong storedBytes() {
      return OptionalLong.of(
          Long.parseLong(
              value(
                  "SELECT sum(pg_total_relation_size(oid))::bigint FROM pg_class WHERE relkind = 'r'"
                      + " AND relnamespace = '%s'::regnamespace".formatted(schema))));
    }

    @Override
    public void close() {
      Admin.run(
          url,
          "SET LOCAL client_min_messages = warning; DROP SCHEMA IF EXISTS " + schema + " CASCADE");
    }

    private String value(String sql) {
      try (var admin = new Admin(url)) {
        return admin.column(sql).get(0);
      }
    }
  }
}
