package dev.tagyard.spring;

import dev.tagyard.dynamodb.DynamoDbStore;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import dev.tagyard.postgres.PostgresStore;
import dev.tagyard.redis.RedisStore;
import dev.tagyard.sqlite.SqliteStore;
import java.util.Locale;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;

/**
 * Opens the store that the properties name. Only that store's adapter need be on the class path.
 */
final class Stores {
  private Stores() {}

  static Store open(TagyardProperties properties, ObjectProvider<DataSource> dataSource) {
    String url = properties.store();
    if (url != null) {
      return open(url);
    }
    DataSource pool = dataSource.getIfAvailable();
    if (pool == null) {
      throw new StoreException(
          "Tagyard has no store; set tagyard.store or tagyard.remote.url, or configure a DataSource for PostgreSQL");
    }
    TagyardProperties.Pool use = properties.datasource();
    return with("postgres", () -> PostgresStore.open(pool, use.schema(), use.connections()));
  }

  private static Store open(String url) {
    return switch (url.split(":", 2)[0].toLowerCase(Locale.ROOT)) {
      case "sqlite" -> with("sqlite", () -> SqliteStore.open(url));
      case "postgres", "postgresql" -> with("postgres", () -> PostgresStore.open(url));
      case "redis", "rediss", "redis+cluster", "rediss+cluster" ->
          with("redis", () -> RedisStore.open(url));
      case "dynamodb" -> with("dynamodb", () -> DynamoDbStore.open(url));
      // The URL may hold a password, so the message does not repeat it.
      default ->
          throw new StoreException(
              "tagyard.store has no known scheme; start it with sqlite:, postgresql://, redis:// or dynamodb://");
    };
  }

  private static Store with(String adapter, Supplier<Store> opening) {
    try {
      return opening.get();
    } catch (NoClassDefFoundError e) {
      throw new StoreException(
          "this store needs the dependency dev.tagyard:adapter-%s, with the versions of its libraries that it asks for (%s is missing)"
              .formatted(adapter, e.getMessage()),
          e);
    }
  }
}
