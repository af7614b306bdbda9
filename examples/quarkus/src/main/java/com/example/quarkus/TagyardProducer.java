package com.example.quarkus;

import dev.tagyard.api.TagyardApi;
import dev.tagyard.client.TagyardClient;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.port.Store;
import dev.tagyard.postgres.PostgresStore;
import dev.tagyard.sqlite.SqliteStore;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Optional;
import javax.sql.DataSource;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Three ways to get Tagyard. A real service keeps the one that it needs. */
@Singleton
class TagyardProducer {
  @Produces
  @Singleton
  TagyardApi open(
      @ConfigProperty(name = "tagyard.remote.url") Optional<String> server,
      @ConfigProperty(name = "tagyard.remote.api-key") Optional<String> key,
      @ConfigProperty(name = "tagyard.store") Optional<String> url,
      Instance<DataSource> dataSource) {
    if (server.isPresent()) {
      TagyardClient.Builder client = TagyardClient.to(server.get());
      key.ifPresent(client::apiKey);
      return client.build();
    }
    Store store =
        url.map(TagyardProducer::at).orElseGet(() -> PostgresStore.open(dataSource.get()));
    return Tagyard.on(store).build();
  }

  void close(@Disposes TagyardApi tagyard) {
    tagyard.close();
  }

  private static Store at(String url) {
    return url.startsWith("sqlite:") ? SqliteStore.open(url) : PostgresStore.open(url);
  }
}
