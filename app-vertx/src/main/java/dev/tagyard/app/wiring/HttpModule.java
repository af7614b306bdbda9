package dev.tagyard.app.wiring;

import dagger.Module;
import dagger.Provides;
import dev.tagyard.app.access.CallerRoutes;
import dev.tagyard.app.api.BatchRoutes;
import dev.tagyard.app.api.EntityRoutes;
import dev.tagyard.app.api.EventRoutes;
import dev.tagyard.app.api.HealthRoutes;
import dev.tagyard.app.api.QuestionRoutes;
import dev.tagyard.app.api.RuleRoutes;
import dev.tagyard.app.api.TagRoutes;
import dev.tagyard.app.api.TenantRoutes;
import dev.tagyard.app.api.WebhookRoutes;
import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.config.HttpSettings;
import dev.tagyard.app.console.ConsoleRoutes;
import dev.tagyard.app.docs.DocsRoutes;
import dev.tagyard.app.file.FileRoutes;
import dev.tagyard.app.http.BodyReader;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.http.Routes;
import dev.tagyard.app.monitor.MetricsRoutes;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.util.List;
import java.util.stream.Stream;
import javax.inject.Singleton;

/** The server's parts. To add routes, write a {@link Routes} and name it in {@link #routes}. */
@Module
interface HttpModule {
  /** Paths are tried in this order, so the busiest come first. */
  @Provides
  @Singleton
  static List<Route> routes(
      EntityRoutes entities,
      QuestionRoutes questions,
      BatchRoutes batch,
      TagRoutes tags,
      EventRoutes events,
      RuleRoutes rules,
      WebhookRoutes webhooks,
      TenantRoutes tenants,
      FileRoutes files,
      CallerRoutes callers,
      MetricsRoutes metrics,
      HealthRoutes health,
      DocsRoutes docs,
      ConsoleRoutes console) {
    return Stream.of(
            entities, questions, batch, tags, events, rules, webhooks, tenants, files, callers,
            metrics, health, docs, console)
        .flatMap(group -> group.routes().stream())
        .toList();
  }

  @Provides
  @Singleton
  static BodyReader bodies(Vertx vertx, Configuration configuration) {
    HttpSettings http = configuration.http();
    return new BodyReader(vertx, http.bodyTimeout(), http.bodyBudgetBytes());
  }

  @Provides
  @Singleton
  static Vertx vertx(Resources resources) {
    // Otherwise Vert.x makes a cache folder, which a killed process leaves behind.
    var files = new FileSystemOptions().setClassPathResolvingEnabled(false);
    Vertx vertx = Vertx.vertx(new VertxOptions().setFileSystemOptions(files));
    resources.own(() -> vertx.close().await());
    return vertx;
  }
}
