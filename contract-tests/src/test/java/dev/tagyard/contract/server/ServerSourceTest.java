package dev.tagyard.contract.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ServerSourceTest {
  private static final String VARIABLE = "TAGYARD_TEST_ACME";

  private final ServerSource source =
      new ServerSource(VARIABLE, () -> () -> "container", () -> () -> "local");

  @Test
  void theVariableComesFirstThenDockerThenALocalProcess() {
    assertThat(source.choose(Map.of(VARIABLE, "own"), () -> true).url()).isEqualTo("own");
    assertThat(source.choose(Map.of(VARIABLE, ""), () -> true).url()).isEqualTo("container");
    assertThat(source.choose(Map.of(), () -> false).url()).isEqualTo("local");
  }

  @Test
  void withNoServerOfAnyKindItSaysWhatToInstall() {
    var none =
        new ServerSource(
            VARIABLE, () -> () -> "container", () -> Programs.require("no-such-server")::toString);

    assertThatThrownBy(() -> none.choose(Map.of(), () -> false))
        .hasMessageContainingAll(VARIABLE, "Docker", "no-such-server", "micromamba");
  }
}
