package dev.tagyard.app.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.app.docs.OpenApi;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The comparison with a baseline catches each kind of break, and lets additions through. */
class PlantedBreakTest {
  private static final ObjectNode DOCUMENT = OpenApi.document();
  private static final Surface HTTP = HttpApi.surfaceOf(DOCUMENT);

  interface Released {
    List<String> names(int limit);

    default void clear() {}
  }

  interface Extended extends Comparable<Extended> {
    default List<String> names(int limit) {
      return List.of();
    }

    default void clear() {}

    @Override
    default int compareTo(Extended other) {
      return 0;
    }
  }

  interface Changed {
    List<Integer> names(int limit);

    void clear() throws IOException;
  }

  enum Sizes {
    SMALL,
    LARGE
  }

  enum Renamed {
    SMALL,
    BIG
  }

  @Test
  void javaThatOffersMoreAndRequiresLessIsNoBreak() {
    assertThat(java(Extended.class).breaksOf(java(Released.class))).isEmpty();
  }

  @Test
  void aChangedSignatureOrANewAbstractMethodIsCaught() {
    assertThat(java(Changed.class).breaksOf(java(Released.class)))
        .containsExactly(
            "Type has lost: clear(): void",
            "Type has lost: names(int): List<String>",
            "Type now requires clear()");
  }

  @Test
  void aRenamedConstantOrARemovedTypeIsCaught() {
    assertThat(java(Renamed.class).breaksOf(java(Sizes.class)))
        .containsExactly("Type has lost: LARGE");
    assertThat(new Surface().breaksOf(java(Sizes.class))).containsExactly("Type is gone");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /paths/~1v1~1me                               | {}                  | GET /v1/me is gone
          /paths/~1health~1live/get/security            | [{"bearer":[]}]     | now requires credentials
          /components/parameters/cursor/name            | "after"             | query cursor is gone
          /components/parameters/cursor/required        | true                | now requires query cursor
          /components/schemas/Limit/maximum             | 999                 | now requires maximum 999
          /components/schemas/Limit/default             | 50                  | has lost: the default 100
          /components/schemas/Apply/required            | ["tags","tagger"]   | now requires the field tagger
          /components/schemas/Apply/properties/tagger   | {"type":"string"}   | has lost: the type integer
          /components/schemas/Job/properties            | {}                  | $.processed is gone
          /components/schemas/Job/required              | ["id"]              | has lost: always status
          /components/schemas/Job/properties/id/type    | ["string","null"]   | now requires a reader of null
          /components/schemas/Job/properties/status/enum | ["running","done"] | has lost: the value failed
          /components/responses/Entity/headers          | {}                  | header ETag is gone
          """)
  void anHttpBreakIsCaught(String place, String value, String report) throws IOException {
    assertThat(http(place, value).breaksOf(HTTP)).anyMatch(each -> each.endsWith(report));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /paths/~1v1~1new                               | {"post":{"requestBody":{"required":true}}}
          /components/schemas/Limit/maximum              | 5000
          /components/schemas/Apply/required             | []
          /components/schemas/Apply/properties/note      | {"type":"object","required":["text"]}
          /components/schemas/Job/properties/eta         | {"type":"string"}
          /components/schemas/Job/properties/status/enum | ["running","done","failed","cancelled","paused"]
          """)
  void anHttpAdditionIsNoBreak(String place, String value) throws IOException {
    assertThat(http(place, value).breaksOf(HTTP)).isEmpty();
  }

  @Test
  void aRenamedOrNewlyRequiredFlagIsCaughtAndAnOptionalOneIsNot() {
    Surface released = command(OptionSpec.builder("--dry-run"));

    assertThat(command(OptionSpec.builder("--dry-run", "-n")).breaksOf(released)).isEmpty();
    assertThat(command(OptionSpec.builder("--dry").required(true)).breaksOf(released))
        .containsExactly("run now requires --dry", "run --dry-run is gone");
    assertThat(command(OptionSpec.builder("--dry-run").type(String.class)).breaksOf(released))
        .containsExactly("run --dry-run now requires a value");
  }

  /** Through a listing, as a baseline goes. */
  private static Surface java(Class<?> type) {
    var surface = new Surface();
    JavaApi.describe(type, "Type", member -> true, surface);
    return Surface.parse(surface.listing());
  }

  private static Surface http(String place, String value) throws IOException {
    ObjectNode changed = DOCUMENT.deepCopy();
    JsonPointer pointer = JsonPointer.compile(place);
    ((ObjectNode) changed.requiredAt(pointer.head()))
        .set(pointer.last().getMatchingProperty(), new ObjectMapper().readTree(value));
    return HttpApi.surfaceOf(changed);
  }

  private static Surface command(OptionSpec.Builder flag) {
    return Commands.surfaceOf(CommandSpec.create().name("run").addOption(flag.build()));
  }
}
