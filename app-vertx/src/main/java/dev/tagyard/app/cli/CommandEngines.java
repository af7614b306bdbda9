package dev.tagyard.app.cli;

import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.wiring.App;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.event.Retention;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.ImportResult;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Opens engines for a command that reads or moves data, and closes them afterwards. They do no
 * background work unless they are opened for it.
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
    return build(on(url).withoutBackgroundWork());
  }

  /** Runs jobs, in case no server does. It trims no log, since a server may keep more. */
  Tagyard openForJobs() {
    return build(on(configuration.store()).retention(Retention.FOREVER));
  }

  private Tagyard.Builder on(String url) {
    return Tagyard.on(app.stores().open(url)).defaultPolicy(configuration.policy());
  }

  private Tagyard build(Tagyard.Builder builder) {
    Tagyard tagyard = builder.build();
    opened.add(tagyard);
    return tagyard;
  }

  /** On the configured store, with the configured system tags, as a server would start. */
  Tagyard openToWrite() {
    Tagyard tagyard = open();
    configuration.systemTags().forEach(tag -> tagyard.system().tags().declare(tag).join());
    return tagyard;
  }

  /** What an import after {@link #openToWrite} would do. It writes not even the system tags. */
  ImportResult dryRun(InputStream file, CsvImport options, @Nullable TenantId tenant)
      throws IOException {
    return open().files().dryRunWith(configuration.systemTags(), file, options, tenant);
  }

  @Override
  public void close() {
    try (app) {
      opened.forEach(Tagyard::close);
    }
  }
}
