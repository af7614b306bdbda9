package dev.tagyard.port;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreUrlTest {
  @Test
  void decodesEveryPart() {
    var url = StoreUrl.parse("PostgreSQL://a%3An:p%40s+s:%2F@my_db:6543/shop%20one?schema=a%26b");

    assertThat(url.scheme()).isEqualTo("postgresql");
    assertThat(url.user()).contains("a:n");
    assertThat(url.password()).contains("p@s+s:/");
    assertThat(url.host()).contains("my_db");
    assertThat(url.port()).hasValue(6543);
    assertThat(url.path()).contains("shop one");
    assertThat(url.parameter("schema")).contains("a&b");
  }

  @Test
  void leavesOutWhatIsNotGiven() {
    var url = StoreUrl.parse("redis://:secret@[::1]/");

    assertThat(url.user()).isEmpty();
    assertThat(url.password()).contains("secret");
    assertThat(url.host()).contains("::1");
    assertThat(url.port()).isEmpty();
    assertThat(url.path()).isEmpty();
    assertThat(url.parameter("prefix")).isEmpty();
    assertThat(url).hasToString("redis://[::1]");
  }

  @Test
  void showsNeitherThePasswordNorAParameter() {
    assertThat(StoreUrl.parse("postgresql://ann:se@cret@db:5432/shop?password=secret"))
        .hasToString("postgresql://ann@db:5432/shop");
  }

  @Test
  void refusesAnUnknownParameterByName() {
    var url = StoreUrl.parse("postgresql://db/shop?schema=a&password=secret");

    assertThat(url.allowParameters("password", "schema")).isSameAs(url);
    assertThatThrownBy(() -> url.allowParameters("schema", "sslmode"))
        .isInstanceOf(StoreException.class)
        .hasMessage(
            "the store URL postgresql://db/shop has the unknown parameter 'password';"
                + " it takes schema, sslmode");
  }

  @Test
  void refusesAnotherScheme() {
    assertThatThrownBy(() -> StoreUrl.parse("http://db").requireScheme("redis", "rediss"))
        .hasMessage("the store URL http://db has the wrong scheme; use redis or rediss");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "ann:secret@db",
        "//ann:secret@db",
        "redis://ann:secret",
        "redis://ann:my secret@db",
        "redis://ann:secret%zz@db",
        "redis://ann:12/secret@db",
        "redis://ann:12?secret@db",
        "redis://ann:12#secret@db",
        "redis://ann:secret@db:port",
        "redis://ann:secret@db:70000",
        "redis://db?password=my&secret",
        "redis://db?password=secret&password=secret"
      })
  void refusesAMalformedUrlWithoutRepeatingIt(String text) {
    assertThatThrownBy(() -> StoreUrl.parse(text))
        .isInstanceOf(StoreException.class)
        .hasMessageStartingWith("the store URL is malformed")
        .hasMessageNotContaining("secret")
        .hasNoCause();
  }
}
