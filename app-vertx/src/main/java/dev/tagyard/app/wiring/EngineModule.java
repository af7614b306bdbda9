package dev.tagyard.app.wiring;

import dagger.Module;
import dagger.Provides;
import dev.tagyard.app.config.Configuration;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.port.Store;
import java.time.Clock;
import javax.inject.Singleton;

/** The engine, set up as the configuration says. */
@Module
interface EngineModule {
  @Provides
  @Singleton
  static Tagyard tagyard(
      Store store, Configuration configuration, Clock clock, Resources resources) {
    Tagyard tagyard =
        resources.own(Tagyard.on(store).clock(clock).defaultPolicy(configuration.policy()).build());
    for (TagEdit tag : configuration.systemTags()) {
      tagyard.system().tags().declare(tag).join();
    }
    return tagyard;
  }
}
