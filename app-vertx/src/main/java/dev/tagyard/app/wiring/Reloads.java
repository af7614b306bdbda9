package dev.tagyard.app.wiring;

import dev.tagyard.api.json.Json;
import dev.tagyard.app.access.Authenticator;
import dev.tagyard.app.access.Certificates;
import dev.tagyard.app.config.AccessSettings;
import dev.tagyard.app.config.AuthSettings;
import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.config.FileWatcher;
import dev.tagyard.app.http.HttpListener;
import io.vertx.core.Vertx;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import javax.inject.Inject;

/** The settings that change without a restart: the API keys and the TLS certificate. */
final class Reloads {
  private static final System.Logger LOG = System.getLogger(Reloads.class.getName());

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
      watcher.watch("auth.keys", List.of(file), () -> reloadKeys(file));
    }
    AccessSettings.Tls tls = configuration.access().tls();
    if (tls != null) {
      watcher.watch(
          "tls",
          List.of(tls.certificate(), tls.key()),
          () -> listener.useCertificate(Certificates.renewed(vertx, tls, clock.instant())).await());
    }
  }

  private void reloadKeys(Path file) {
    Configuration edited = Configuration.load(file, Json.newObject());
    authenticator.useKeysOf(edited.access().auth());
    // Whoever removes an issuer would otherwise take the reload to have shut its tokens out.
    if (!jwtOf(edited).equals(jwtOf(configuration))) {
      LOG.log(Level.WARNING, "auth.jwt has changed; tokens are checked as before until a restart");
    }
  }

  private static Optional<AuthSettings.Jwt> jwtOf(Configuration settings) {
    return Optional.ofNullable(settings.access().auth()).map(AuthSettings::jwt);
  }
}
