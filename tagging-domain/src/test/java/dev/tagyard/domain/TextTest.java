package dev.tagyard.domain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class TextTest {
  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            "a", "é", "\u07FF", "\u0800", "\uD7FF", "\uE000", "\uFFFD", "😀", "\uDBFF\uDFFF")
        .list()
        .ofMaxSize(4)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "1")
  void textSortsAndMeasuresAsItsUtf8Bytes(
      @ForAll("texts") String first, @ForAll("texts") String second) {
    assertThat(Integer.signum(Text.compare(first, second)))
        .isEqualTo(
            Integer.signum(Arrays.compareUnsigned(first.getBytes(UTF_8), second.getBytes(UTF_8))));
    assertThat(Text.utf8Length(first)).isEqualTo(first.getBytes(UTF_8).length);
  }

  @Example
  void aQuotationIsOneShortLine() {
    assertThat(Text.quote("a\nb")).isEqualTo("'a\\u000Ab'");
    assertThat(Text.quote("x".repeat(1_000))).hasSize(85).endsWith("...'");
  }
}
