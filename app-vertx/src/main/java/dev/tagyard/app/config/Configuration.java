package dev.tagyard.app.config;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.PolicyJson;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TenantPolicy;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Every setting, checked, with defaults filled in. A new key is a component here, a line in {@link
 * #read}, and a row in docs/configuration.md; a section has a record of its own, like {@link
 * HttpSettings}.
 *
 * @param file where the settings were read from, if anywhere
 * @param store the store's URL, which may hold a password
 * @param port 0 for any free one
 * @param noAuth whether to listen beyond loopback without authentication
 * @param policy what a tenant's policy is, in each field that it leaves out
 */
public record Configuration(
    @Nullable Path file,
    String store,
    String host,
    int port,
    boolean noAuth,
    List<TagEdit> systemTags,
    TenantPolicy policy,
    HttpSettings http,
    QuestionSettings questions,
    AccessSettings access,
    LoadSettings limits,
    LogSettings log,
    EventSettings events,
    WebhookSettings webhooks,
    @Nullable KafkaSettings kafka) {
  private static final int MAX_PORT = 65_535;

  public Configuration {
    if (port < 0 || port > MAX_PORT) {
      throw Code.INVALID_REQUEST.refusal("port cannot be %d; use 0 to %d", port, MAX_PORT);
    }
    Text.requireLine("host", host);
  }

  /** Reads the text of a configuration file. */
  public static Configuration parse(String yaml) {
    return read(null, Fields.of(Yaml.parse(yaml)));
  }

  /**
   * Reads a file, if there is one.
   *
   * @param overrides top-level keys from flags and the environment, which override the file's
   */
  public static Configuration load(@Nullable Path file, ObjectNode overrides) {
    ObjectNode keys = file == null ? Json.newObject() : checked(file);
    return read(file, Fields.of(keys.setAll(overrides)));
  }

  private static ObjectNode checked(Path file) {
    try {
      ObjectNode keys = Yaml.read(file);
      read(file, Fields.of(keys));
      return keys;
    } catch (Refusal e) {
      throw e.code().refusal("%s: %s", file, e.detail()).causedBy(e);
    }
  }

  private static Configuration read(@Nullable Path file, Fields keys) {
    keys.only(
        "store", // One key a line.
        "host",
        "port",
        "noAuth",
        "systemTags",
        "policy",
        "questions",
        "auth",
        "cors",
        "tls",
        "limits",
        "log",
        "events",
        "webhooks",
        "kafka",
        "http");
    return new Configuration(
        file,
        keys.optional("store", Shape.TEXT).orElse("sqlite:tagyard.db"),
        keys.optional("host", Shape.TEXT).orElse("127.0.0.1"),
        keys.optional("port", Shape.INT).orElse(8080),
        keys.optional("noAuth", Shape.BOOLEAN).orElse(false),
        keys.optional("systemTags", SystemTags.SHAPE).orElse(List.of()),
        PolicyJson.read(section(keys, "policy"), TenantPolicy.DEFAULT),
        HttpSettings.read(section(keys, "http")),
        QuestionSettings.read(section(keys, "questions")),
        AccessSettings.read(keys),
        LoadSettings.read(section(keys, "limits")),
        LogSettings.read(section(keys, "log")),
        EventSettings.read(section(keys, "events")),
        WebhookSettings.read(section(keys, "webhooks")),
        keys.optional("kafka", Shape.OBJECT).map(KafkaSettings::read).orElse(null));
  }

  /** A section that is left out reads as an empty one, and so takes all its defaults. */
  static Fields section(Fields keys, String name) {
    return keys.optional(name, Shape.OBJECT).orElseGet(() -> Fields.of(Json.newObject()));
  }

  /** Leaves out the store's URL, and every other secret. */
  @Override
  public String toString() {
    return "Configuration[" + host + ":" + port + "]";
  }
}
