package dev.tagyard.app.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.tagyard.api.json.Json;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.TenantPolicy;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ConfigurationTest {
  @TempDir Path folder;

  @Test
  void anEmptyFileGivesTheDefaults() {
    assertThat(Configuration.parse("# nothing yet\n"))
        .returns("sqlite:tagyard.db", Configuration::store)
        .returns("127.0.0.1", Configuration::host)
        .returns(8080, Configuration::port)
        .returns(false, Configuration::noAuth)
        .returns(List.of(), Configuration::systemTags)
        .returns(TenantPolicy.DEFAULT, Configuration::policy)
        .returns(
            new HttpSettings(Duration.ofSeconds(30), 32 << 20, Duration.ofSeconds(20)),
            Configuration::http);
  }

  @Test
  void aByteOrderMarkAndWindowsLineEndsReadLikeTheCleanFile() throws IOException {
    Configuration read =
        load(
            "\uFEFFport: 9000\r\nsystemTags:\r\n  - label: no\r\npolicy:\r\n  maxTags: 5\r\n"
                .getBytes(UTF_8));

    assertThat(read.port()).isEqualTo(9000);
    assertThat(read.systemTags().get(0).nameOfNewTag()).hasToString("no");
    assertThat(read.policy()).isEqualTo(TenantPolicy.DEFAULT.maxTags(5));
  }

  @Test
  void aSystemTagIsDeclaredAfterItsParent() throws IOException {
    Configuration read =
        load("systemTags: [{name: suv, parent: Car}, {name: car, parent: null}]".getBytes(UTF_8));

    assertThat(read.systemTags())
        .map(tag -> tag.nameOfNewTag().value())
        .containsExactly("car", "suv");
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        arguments("prot: 80", "'prot'"),
        arguments("policy: {maxTag: 1}", "'policy.maxTag'"),
        arguments("port: eighty", "port must be an integer"),
        arguments("port: 70000", "port cannot be 70000"),
        arguments("noAuth: yes", "noAuth must be true or false"),
        arguments("port: 1\nport: 2", "line 2: Duplicate field 'port'"),
        arguments("policy:\n\tmaxTags: 1", "line 2: found character '\\t(TAB)'"),
        arguments("port:\u00A080", "line 1: a space is a no-break space"),
        arguments("policy:\n\u00A0\u00A0maxTags: 1", "line 2: a space is a no-break space"),
        arguments("port: 1\n---\nport: 2", "line 3: a second document"),
        arguments("- port", "line 1: the file must hold keys"),
        arguments("host: &h a\nstore: *h", "line 2: aliases"),
        arguments("systemTags:\n  - label: a\n    color: #d73a4a", "line 3: 'color' has no value"),
        arguments("systemTags: [{label: a}, {label: b, color: red}]", "systemTags[1]: color 'red'"),
        arguments("systemTags: [{label: a}, {name: A}]", "systemTags[0] already has the name 'a'"),
        arguments("systemTags: [{group: g}]", "systemTags[0]: a new tag needs a name"),
        arguments(
            "systemTags: [{name: a, parent: b}, {name: b, parent: a}]",
            "systemTags[0] is below itself"),
        arguments("systemTags: {label: a}", "systemTags must be a list"),
        arguments("http: {bodyTimeout: 30s}", "http.bodyTimeout '30s' is not a duration"),
        arguments("http: {stopTimeout: PT0S}", "http.stopTimeout cannot be PT0S"),
        arguments("questions: {workBudget: 0}", "questions.workBudget cannot be 0"),
        arguments("questions: {indexMiB: -1}", "questions.indexMiB cannot be -1"),
        arguments("questions: {indexMiB: 9999999}", "more than half of the heap"),
        arguments("http: {bodyBudgetMiB: 1}", "http.bodyBudgetMiB cannot be 1"),
        arguments("host: a\0", "special characters"),
        arguments("store: \"redis://u:hunter2@h\nport: 1", "line 2"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aFaultGetsOneLineThatNamesTheFileAndTheKeyOrLine(String yaml, String cause) {
    assertThatThrownBy(() -> load(yaml.getBytes(UTF_8)))
        .isInstanceOf(Refusal.class)
        .message()
        .contains("tagyard.yaml: ", cause)
        .doesNotContain("\n", "hunter2");
  }

  @Test
  void aFileThatIsMissingOrNotUtf8SaysSo() {
    assertThatThrownBy(() -> Configuration.load(folder.resolve("absent.yaml"), Json.newObject()))
        .hasMessageEndingWith("absent.yaml: there is no such file");
    assertThatThrownBy(() -> load("port: 1".getBytes(StandardCharsets.UTF_16)))
        .hasMessageContaining("not UTF-8");
  }

  private Configuration load(byte[] content) throws IOException {
    return Configuration.load(
        Files.write(folder.resolve("tagyard.yaml"), content), Json.newObject());
  }
}
