package dev.tagyard.app.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.app.cli.Main;
import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.testing.TestServer;
import dev.tagyard.domain.Refusal;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SetupTest {
  @Test
  void aKeyFromTheCommandWorksWithTheEntryThatItPrints() {
    var out = new StringWriter();
    int exit =
        Main.commandLine(Map.of())
            .setOut(new PrintWriter(out))
            .execute("key", "--name", "crm: \"eu\"", "--role", "writer", "--tenant", "acme,007");
    List<String> lines = out.toString().lines().toList();
    String key = lines.get(2).strip();
    String entry = lines.get(lines.size() - 1);

    assertThat(exit).isZero();
    assertThat(entry).doesNotContain(key);
    try (var server = TestServer.start("auth:\n  keys:\n" + entry)) {
      Keys.bearing(key, server.newTenant())
          .get("/v1/me")
          .has("{name: 'crm: \"eu\"', role: 'writer', tenants: ['acme', '007']}");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          auth: {}                                                              | no key and no jwt
          auth: null                                                            | no key and no jwt
          auth: {keys: [{name: a, sha256: hunter2, role: admin, tenants: []}]}  | auth.keys[0].sha256
          auth: {keys: [{name: a, sha256: HASH, role: open, tenants: []}]}      | role cannot be 'open'
          auth: {keys: [{name: a, sha256: HASH, role: admin}]}                  | tenants is missing
          auth: {keys: [{name: a, sha256: HASH, role: admin, tenants: [A*]}]}   | tenant
          auth: {keys: [{name: 'rule:a', sha256: HASH, role: admin, tenants: []}]} | reserved
          auth: {jwt: {issuer: a, jwksUrl: 'https://a.example'}}                | audience is missing
          auth: {jwt: {issuer: a, audience: a, jwksUrl: 'https://a:hunter2@b'}} | auth.jwt.jwksUrl
          auth: {jwt: {issuer: a, audience: a, jwksUrl: 'https://b', roles: {}}} | lists nothing
          cors: {origins: ['*']}                                                | any web page
          cors: {origins: ['https://a.example/app']}                            | has a path
          limits: {calls: 0}                                                    | limits.calls
          """)
  void aSettingThatWouldMisleadIsRefusedWithoutItsSecret(String yaml, String cause) {
    assertThatThrownBy(() -> Configuration.parse(yaml.replace("HASH", ApiKeys.digest("a"))))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("hunter2");
  }
}
