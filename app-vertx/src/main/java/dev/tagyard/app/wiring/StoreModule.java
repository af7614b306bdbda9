package dev.tagyard.app.wiring;

import dagger.Module;
import dagger.Provides;
import dagger.multibindings.IntoMap;
import dagger.multibindings.StringKey;
import dev.tagyard.app.config.Configuration;
import dev.tagyard.dynamodb.DynamoDbStore;
import dev.tagyard.port.Store;
import dev.tagyard.postgres.VertxPostgres;
import dev.tagyard.redis.RedisStore;
import dev.tagyard.sqlite.SqliteStore;
import io.vertx.core.Vertx;
import javax.inject.Provider;
import javax.inject.Singleton;

/** The adapters, by the scheme of their URLs. */
@Module
interface StoreModule {
  @Provides
  @Singleton
  static Store store(Stores stores, Configuration configuration, Resources resources) {
    return resources.own(stores.open(configuration.store()));
  }

  @Provides
  @IntoMap
  @StringKey("sqlite")
  static Stores.Adapter sqlite() {
    return SqliteStore::open;
  }

  @Provides
  @IntoMap
  @StringKey("postgresql")
  static Stores.Adapter postgresql(Provider<Vertx> vertx) {
    return url -> VertxPostgres.open(vertx.get(), url);
  }

  @Provides
  @IntoMap
  @StringKey("postgres")
  static Stores.Adapter postgres(Provider<Vertx> vertx) {
    return postgresql(vertx);
  }

  @Provides
  @IntoMap
  @StringKey("redis")
  static Stores.Adapter redis(Provider<Vertx> vertx) {
    return url -> RedisStore.open(vertx.get(), url);
  }

  @Provides
  @IntoMap
  @StringKey("rediss")
  static Stores.Adapter redisOverTls(Provider<Vertx> vertx) {
    return redis(vertx);
  }

  @Provides
  @IntoMap
  @StringKey("redis+cluster")
  static Stores.Adapter redisCluster(Provider<Vertx> vertx) {
    return redis(vertx);
  }

  @Provides
  @IntoMap
  @StringKey("rediss+cluster")
  static Stores.Adapter redisClusterOverTls(Provider<Vertx> vertx) {
    return redis(vertx);
  }

  @Provides
  @IntoMap
  @StringKey("dynamodb")
  static Stores.Adapter dynamoDb() {
    return DynamoDbStore::open;
  }
}
