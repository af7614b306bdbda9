package dev.tagyard.postgres;

import static dev.tagyard.postgres.OpeningTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.postgres.PostgresUrl.Host;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresUrlTest {
  @Test
  void eachHostHasItsOwnPortAndACommaElsewhereIsText() {
    var url =
        PostgresUrl.parse("postgres://ann:se,cret@a:1,[::1],b_c:3/sh,op?application_name=x,y");

    assertThat(url.hosts())
        .containsExactly(new Host("a", 1), new Host("::1", 5432), new Host("b_c", 3));
    assertThat(url.password()).isEqualTo("se,cret");
    assertThat(url.address()).hasToString("postgres://ann@a:1,[::1]:5432,b_c:3/sh,op");
    assertThat(PostgresUrl.parse("postgres://ann:se,cret@a/shop").hosts()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "sslmode=require&channel_binding=require, require",
    "sslrootcert=system, verify-full",
    "sslmode=verify-full&sslrootcert=system&sslnegotiation=direct, verify-full",
    "pgbouncer=true&connect_timeout=15&options=endpoint%3Dep-1&target_session_attrs=any, prefer"
  })
  void parametersAreReadAsLibpqReadsThem(String query, String mode) {
    assertThat(PostgresUrl.parse("postgresql://ann@db/shop?" + query).tls().mode()).isEqualTo(mode);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          127.0.0.1,/shop                                      | has no host
          127.0.0.1?pool_size=3                                | invalid pool_size; use 4 to 500
          127.0.0.1?pool_size=many                             | invalid pool_size
          127.0.0.1?connect_timeout=0                          | invalid connect_timeout
          127.0.0.1?pgbouncer=yes                              | unknown pgbouncer
          127.0.0.1?target_session_attrs=standby               | unknown target_session_attrs
          127.0.0.1?sslmode=require&sslrootcert=system         | only with sslmode=verify-full
          127.0.0.1?sslmode=disable&channel_binding=require    | channel_binding=require, which needs TLS
          127.0.0.1?sslnegotiation=direct                      | sslnegotiation=direct, which needs TLS
          127.0.0.1?sslcert=client.pem                         | unknown parameter 'sslcert'
          127.0.0.1?sslcrl=revoked.pem                         | unknown parameter 'sslcrl'
          127.0.0.1?require_auth=scram-sha-256                 | unknown parameter 'require_auth'
          """)
  void whatCannotBeHonouredIsRefusedByName(String rest, String cause) {
    assertRefused(() -> PostgresStore.open("postgresql://ann:secret@" + rest), cause);
  }

  @ParameterizedTest
  @NullSource
  @ValueSource(strings = {"42.7.6", "42.6.12"})
  void channelBindingIsRefusedOnAPgjdbcThatWouldIgnoreIt(String version) {
    assertThatThrownBy(() -> OwnConnections.requireChannelBinding(version))
        .hasMessageContaining("channel_binding=require needs");
    assertThatNoException().isThrownBy(() -> OwnConnections.requireChannelBinding("42.7.10"));
  }
}
