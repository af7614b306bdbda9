package dev.tagyard.postgres;

import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.time.Duration;

/** The two libraries that can open a URL. */
enum Client {
  VERTX,
  JDBC;

  static final Vertx HOSTS_VERTX = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(2));

  PostgresStore open(String url) {
    return this == VERTX ? VertxPostgres.open(HOSTS_VERTX, url) : PostgresStore.open(url);
  }

  PostgresStore open(String url, Duration timeout) {
    return PostgresStore.open(connector(url, timeout), PostgresUrl.parse(url).poolSize());
  }

  Connector connector(String text, Duration timeout) {
    PostgresUrl url = PostgresUrl.parse(text);
    Driver driver =
        this == VERTX
            ? new VertxDriver(HOSTS_VERTX, url)
            : new JdbcDriver(new OwnConnections(url), url.poolSize());
    return new Connector(driver, url, timeout);
  }
}
