package dev.tagyard.app.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.api.json.Json;
import dev.tagyard.app.config.Configuration;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of every command that works on the configured store. Mix it in with {@code @Mixin}. */
final class StoreOptions {
  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "A YAML configuration file. Also TAGYARD_CONFIG.")
  private @Nullable Path file;

  @Option(
      names = "--store",
      paramLabel = "URL",
      description =
          "sqlite:tagyard.db (the default), postgresql://user:password@host/db, redis://host or dynamodb://TABLE?region=R. Also TAGYARD_STORE.")
  private @Nullable String store;

  Configuration configuration() {
    return configuration(Json.newObject());
  }

  /** The configuration, with a command's own flags as top-level keys. A null one was not given. */
  Configuration configuration(ObjectNode flags) {
    ObjectNode given = Json.newObject().put("store", store).setAll(flags);
    given.removeNulls();
    return Configuration.load(file, given);
  }
}
