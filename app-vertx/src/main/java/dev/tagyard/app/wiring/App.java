package dev.tagyard.app.wiring;

import dagger.BindsInstance;
import dagger.Component;
import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.config.FileWatcher;
import dev.tagyard.app.http.BodyReader;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.load.Admission;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.port.Store;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import javax.inject.Singleton;

/**
 * One node's object graph. Each part is created on first use, so a command that serves nothing
 * starts no server. Closing it closes the parts that were created.
 */
@Singleton
@Component(
    modules = {StoreModule.class, EngineModule.class, HttpModule.class, OperationsModule.class})
public abstract class App implements AutoCloseable {
  public static App of(Configuration configuration, Clock clock) {
    return DaggerApp.factory().create(configuration, clock, Optional.empty());
  }

  /**
   * A node that serves a running engine instead of opening the configured store. The caller closes
   * the engine.
   */
  public static App serving(Tagyard engine, Configuration configuration, Clock clock) {
    return DaggerApp.factory().create(configuration, clock, Optional.of(engine));
  }

  /** Opens any store by its URL. */
  public abstract Stores stores();

  /** The configured store. */
  public abstract Store store();

  /** The engine, on the configured store. */
  public abstract Tagyard tagyard();

  public abstract List<Route> routes();

  public abstract Server server();

  public abstract BodyReader bodies();

  public abstract Admission admission();

  public abstract FileWatcher watcher();

  abstract Resources resources();

  /** Lets calls under way finish, then closes the engine and the store. Blocks. */
  @Override
  public void close() {
    resources().close();
  }

  @Component.Factory
  interface Factory {
    App create(
        @BindsInstance Configuration configuration,
        @BindsInstance Clock clock,
        @BindsInstance Optional<Tagyard> running);
  }
}
