package dev.tagyard.app.cli;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Supplies an omitted flag's value from the environment. An empty variable counts as unset. */
record Environment(Map<String, String> variables) implements IDefaultValueProvider {
  private static final Map<String, String> VARIABLE_OF_FLAG =
      Map.of(
          "--config", "TAGYARD_CONFIG",
          "--store", "TAGYARD_STORE",
          "--host", "TAGYARD_HOST",
          "--port", "TAGYARD_PORT",
          "--no-auth", "TAGYARD_NO_AUTH");

  /** The variable that is set for a flag. */
  Optional<String> variableOf(@Nullable ArgSpec argument) {
    return argument instanceof OptionSpec option
        ? Optional.ofNullable(VARIABLE_OF_FLAG.get(option.longestName()))
            .filter(name -> !variables.getOrDefault(name, "").isEmpty())
        : Optional.empty();
  }

  @Override
  public @Nullable String defaultValue(ArgSpec argument) {
    return variableOf(argument).map(variables::get).orElse(null);
  }
}
