package dev.tagyard.domain.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.domain.Refusal;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TagNameTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Hot Lead|hot-lead",
        "Hot\u00A0\u2003Lead|hot-lead",
        "Straße|strasse",
        "İzmir|izmir",
        "ı|i",
        "ｒｕｂｙ|ruby",
        "e\u0301|é",
        "ΟΔΟΣ|οδοσ",
        "so\u00ADft\u200B|soft",
        "❤\uFE0F|❤",
        "C++|c++",
        "a_b|a_b",
        "résumé|résumé",
        "a:b|a:b"
      })
  void aSpellingHasOneStoredName(String spelling, String name) {
    assertThat(TagName.of(spelling).value()).isEqualTo(name);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", " ", "\u200B", ".", "．．", "a\0", "\uD800", "TAG_01HV16H8QQHFTCKEM812V5DVD2"})
  void someTextIsNoName(String spelling) {
    assertThatThrownBy(() -> TagName.of(spelling)).isInstanceOf(Refusal.class);
  }

  @Test
  void theLimitIsInBytes() {
    assertThat(TagName.of("é".repeat(256)).value()).hasSize(256);
    assertThatThrownBy(() -> TagName.of("é".repeat(257))).hasMessageContaining("the limit is 512");
  }

  @Test
  void anIdIsReadInAnyCase() {
    assertThat(TagRef.parse("TAG_01hv16h8qqhftckem812v5dvd2"))
        .isEqualTo(new TagId("tag_01HV16H8QQHFTCKEM812V5DVD2"));
  }

  @Test
  void everyCharactersNameIsItsOwnName() {
    assertThat(
            IntStream.range(0, 0x1FFFF)
                .mapToObj(Character::toString)
                .map(TagName::normalize)
                .filter(name -> !TagName.normalize(name).equals(name)))
        .isEmpty();
  }
}
