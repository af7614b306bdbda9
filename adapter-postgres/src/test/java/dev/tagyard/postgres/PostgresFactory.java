package dev.tagyard.postgres;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.server.PostgresServer;
import dev.tagyard.contract.server.Server;
import dev.tagyard.port.Store;
import java.util.UUID;

/** A sandbox is a schema on the given server. */
record PostgresFactory(Server server) implements StoreFactory {
  static PostgresFactory shared() {
    return new PostgresFactory(PostgresServer.shared());
  }

  @Override
  public String name() {
    return "PostgreSQL";
  }

  @Override
  public Sandbox newSandbox() {
    String schema = "tagyard_" + UUID.randomUUID().toString().replace("-", "");
    String url = server.url() + (server.url().contains("?") ? "&" : "?") + "schema=" + schema;
    return new SchemaSandbox(url, schema);
  }

  private record SchemaSandbox(String url, String schema) implements Sandbox {
    @Override
    public Store open() {
      return PostgresStore.open(url);
    }

    @Override
    public void stampFormat(int format) {
      Admin.run(url, "UPDATE store_format SET version = " + format);
    }

    @Override
    public void close() {
      Admin.run(url, "DROP SCHEMA IF EXISTS " + schema + " CASCADE");
    }
  }
}
