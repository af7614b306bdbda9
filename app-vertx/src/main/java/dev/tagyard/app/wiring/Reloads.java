package dev.tagyard.app.wiring;

import dev.tagyard.api.json.Json;
import dev.tagyard.app.access.Authenticator;
import dev.tagyard.app.access.Certificates;
import dev.tagyard.app.config.AccessSettings;
import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.config.FileWatcher;
import dev.tagyard.app.http.HttpListener;
import io.vertx.core.Vertx;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import javax.inject.Inject;

/** The settings that change without a restart: the API keys and the TLS certificate. */
final class Reloads {
  private final Configuration configuration;
  private final FileWatcher watcher;
  private final Authenticator authenticator;
  private final Vertx vertx;
  private final Clock clock;

  @Inject
  Reloads(
      Configuration configuration,
      FileWatcher watcher,
      Authenticator authenticator,
      Vertx vertx,
      Clock clock) {
    this.configuration = configuration;
    this.watcher = watcher;
    this.authenticator = authenticator;
    this.vertx = vertx;
    this.clock = clock;
  }

  void start(HttpListener listener) {
    Path file = configuration.file();
    if (file != null) {
      watcher.watch(
          "auth.keys",
          List.of(file),
          () ->
              authenticator.useKeysOf(Configuration.load(file, Json.newObject()).access().auth()));
    }
    AccessSettings.Tls tls = configuration.access().tls();
    if (tls != null) {
      watcher.watch(
          "tls",
          List.of(tls.certificate(), tls.key()),
          () -> listener.useCertificate(Certificates.renewed(vertx, tls, clock.instant())).await());
    }
  }
}
