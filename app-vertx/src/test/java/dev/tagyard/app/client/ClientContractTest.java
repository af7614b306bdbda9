package dev.tagyard.app.client;

import dev.tagyard.api.TagyardApi;
import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.wiring.App;
import dev.tagyard.client.TagyardClient;
import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.behaviour.BehaviourContract;
import dev.tagyard.contract.server.Folders;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.port.Store;
import dev.tagyard.sqlite.SqliteStore;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;

/** The behaviour contracts, through the Java client and a real server in front of each node. */
class ClientContractTest implements BehaviourContract {
  private final Map<Tagyard, TagyardClient> clients = new HashMap<>();
  private final List<App> servers = new ArrayList<>();

  @Override
  public StoreFactory factory() {
    return new SqliteFiles();
  }

  @Override
  public TagyardApi connect(Tagyard node) {
    return clients.computeIfAbsent(
        node,
        engine -> {
          App server = App.serving(engine, Configuration.parse("port: 0"), Clock.systemUTC());
          servers.add(server);
          return TagyardClient.to(server.server().start().toString()).build();
        });
  }

  @AfterEach
  void stopServers() {
    clients.values().forEach(TagyardClient::close);
    servers.forEach(App::close);
  }

  private record SqliteFiles() implements StoreFactory {
    @Override
    public String name() {
      return "SQLite";
    }

    @Override
    public Sandbox newSandbox() {
      Path folder = Folders.temporary("client");
      return new Sandbox() {
        @Override
        public Store open() {
          return SqliteStore.open(url());
        }

        @Override
        public String url() {
          return "sqlite:" + folder.resolve("tags.db");
        }

        @Override
        public void stampFormat(int format) {
          throw new UnsupportedOperationException("no behaviour contract changes the format");
        }

        @Override
        public void close() {
          Folders.delete(folder);
        }
      };
    }
  }
}
