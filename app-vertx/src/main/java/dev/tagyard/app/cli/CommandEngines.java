package dev.tagyard.app.cli;

import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.wiring.App;
import dev.tagyard.engine.Tagyard;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;

/**
 * Opens engines for a command that reads or moves data, and closes them afterwards. They do no
 * background work.
 */
final class CommandEngines implements AutoCloseable {
  private final Configuration configuration;
  private final App app;
  private final List<Tagyard> opened = new ArrayList<>();

  CommandEngines(Configuration configuration) {
    this.configuration = configuration;
    this.app = App.of(configuration, Clock.systemUTC());
  }

  /** On the configured store. */
  Tagyard open() {
    return open(configuration.store());
  }

  Tagyard open(String url) {
    Tagyard tagyard =
        Tagyard.on(app.stores().open(url))
            .defaultPolicy(configuration.policy())
            .withoutBackgroundWork()
            .build();
    opened.add(tagyard);
    return tagyard;
  }

  /** On the configured store, with the configured system tags, as a server would start. */
  Tagyard openToWrite() {
    Tagyard tagyard = open();
    configuration.systemTags().forEach(tag -> tagyard.system().tags().declare(tag).join());
    return tagyard;
  }

  @Override
  public void close() {
    try (app) {
      opened.forEach(Tagyard::close);
    }
  }
}
