package dev.tagyard.app.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.tagyard.app.cli.Main;
import dev.tagyard.app.docs.OpenApi;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Programs that were written against the baselines still work. -Drecord replaces the baselines. */
class BaselineTest {
  private static final YAMLMapper YAML =
      YAMLMapper.builder()
          .enable(YAMLGenerator.Feature.MINIMIZE_QUOTES)
          .enable(YAMLGenerator.Feature.ALWAYS_QUOTE_NUMBERS_AS_STRINGS)
          .build();

  @Test
  void theJavaApiKeepsItsBaseline() throws IOException {
    String documented = DocumentedApi.read().surface().listing();

    assertKept(
        Surface.parse(baseline("java-api.txt", documented)),
        JavaApi.surfaceOf(JavaApi.types(), member -> true));
  }

  @Test
  void theDocumentedApiExposesNoInternalType() throws IOException {
    String listing = DocumentedApi.read().surface().listing();
    Pattern ownType =
        Pattern.compile(
            "(?<![\\w.])(domain|port|api|client|engine|contract|dynamodb)\\.[\\w.$]*\\w");

    assertThat(
            ownType
                .matcher(listing)
                .results()
                .map(type -> "dev.tagyard." + type.group())
                .distinct())
        .isNotEmpty()
        .isSubsetOf(listing.lines().toList());
  }

  @Test
  void onlyWhatTheDocsShowIsKeptWithWhatItReturns() {
    String listing =
        new DocumentedApi("SqliteStore.inMemory(); Tagyard.tenant(name)").surface().listing();

    assertThat(listing)
        .contains("inMemory(): ", "tenant(String): engine.Tenant", "dev.tagyard.engine.Tenant\n")
        .doesNotContain("open(", "system(", "PostgresStore");
  }

  @Test
  void theHttpApiKeepsItsBaseline() throws IOException {
    JsonNode document = OpenApi.document();
    JsonNode baseline = YAML.readTree(baseline("openapi.yaml", YAML.writeValueAsString(document)));

    assertKept(HttpApi.surfaceOf(baseline), HttpApi.surfaceOf(document));
  }

  @Test
  void theCommandLineKeepsItsBaseline() throws IOException {
    Surface commands = Commands.surfaceOf(Main.commandLine(Map.of()).getCommandSpec());

    assertKept(Surface.parse(baseline("command-line.txt", commands.listing())), commands);
  }

  private static String baseline(String name, String current) throws IOException {
    Path file = Path.of("..", "verification", "baselines", name);
    if (Boolean.getBoolean("record")) {
      Files.writeString(file, current);
    }
    return Files.readString(file);
  }

  private static void assertKept(Surface baseline, Surface current) {
    assertThat(baseline.listing()).isNotEmpty();
    assertThat(current.breaksOf(baseline)).as("breaks; see docs/compatibility.md").isEmpty();
  }
}
