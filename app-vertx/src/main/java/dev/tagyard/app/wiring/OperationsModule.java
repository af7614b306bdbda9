package dev.tagyard.app.wiring;

import dagger.Binds;
import dagger.Module;
import dagger.Provides;
import dev.tagyard.app.access.Authenticator;
import dev.tagyard.app.access.Certificates;
import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.config.FileWatcher;
import dev.tagyard.app.http.AccessControl;
import dev.tagyard.app.http.RequestTrace;
import dev.tagyard.app.load.Admission;
import dev.tagyard.app.load.ConnectionLimiter;
import dev.tagyard.app.monitor.RequestMetrics;
import dev.tagyard.engine.Tagyard;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.vertx.core.Vertx;
import io.vertx.core.net.KeyCertOptions;
import java.util.Optional;
import javax.inject.Singleton;

/** Access control, limits and monitoring. */
@Module
interface OperationsModule {
  @Binds
  AccessControl access(Authenticator authenticator);

  @Binds
  RequestTrace.Observer observer(RequestMetrics requests);

  @Provides
  static Optional<KeyCertOptions> certificate(Vertx vertx, Configuration configuration) {
    return Optional.ofNullable(configuration.access().tls())
        .map(files -> Certificates.load(vertx, files));
  }

  @Provides
  @Singleton
  static FileWatcher watcher(Resources resources, PrometheusMeterRegistry registry) {
    FileWatcher watcher = resources.own(new FileWatcher());
    Gauge.builder("tagyard.reload.failures", watcher::failures)
        .description("Settings whose edited files were refused")
        .register(registry);
    return watcher;
  }

  @Provides
  @Singleton
  static Admission admission(Configuration configuration, Tagyard tagyard) {
    return new Admission(
        configuration.limits().calls(), configuration.limits().streams(), tagyard::holdMemory);
  }

  @Provides
  @Singleton
  static ConnectionLimiter connections(Configuration configuration) {
    return new ConnectionLimiter(configuration.limits().connections());
  }

  @Provides
  @Singleton
  static PrometheusMeterRegistry registry(Resources resources) {
    var registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    resources.own(registry::close);
    return registry;
  }
}
