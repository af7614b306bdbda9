package dev.tagyard.app.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tagyard.api.json.Json;
import dev.tagyard.app.access.ApiKeys;
import dev.tagyard.app.config.AuthSettings;
import dev.tagyard.app.http.Principal;
import dev.tagyard.domain.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "key",
    description = "Makes an API key, and prints it and its configuration entry.",
    sortOptions = false)
final class KeyCommand implements Runnable {
  @Spec private @Nullable CommandSpec spec;

  @Option(
      names = "--name",
      required = true,
      paramLabel = "NAME",
      description = "Who holds it: the tagger and the actor of its calls.")
  private @Nullable String name;

  @Option(
      names = "--role",
      required = true,
      paramLabel = "ROLE",
      description = "reader, tagger, writer or admin.")
  private @Nullable String role;

  @Option(
      names = {"--tenant", "--tenants"},
      split = ",",
      defaultValue = Principal.ALL_TENANTS,
      paramLabel = "TENANT",
      description = "Where the role holds; repeatable. All tenants by default, and none with ''.")
  private @Nullable List<String> tenants;

  /** The entry holds only the key's digest, so it is safe to share. */
  @Override
  public void run() {
    List<String> named =
        requireNonNull(tenants).stream().filter(tenant -> !tenant.isEmpty()).toList();
    Principal holder = AuthSettings.holder(requireNonNull(name), requireNonNull(role), named);
    String key = ApiKeys.generate();
    requireNonNull(spec)
        .commandLine()
        .getOut()
        .printf("The key, which is shown only now:%n%n  %s%n%n", key)
        .printf("Its entry, for the list auth.keys in the configuration:%n%n")
        .printf(
            "    - {name: %s, sha256: \"%s\", role: %s, tenants: [%s]}%n",
            quoted(holder.name()),
            ApiKeys.digest(key),
            Words.of(holder.role()),
            named.stream().map(KeyCommand::quoted).collect(joining(", ")))
        .flush();
  }

  private static String quoted(String text) {
    return Json.write(json -> json.writeString(text));
  }
}
