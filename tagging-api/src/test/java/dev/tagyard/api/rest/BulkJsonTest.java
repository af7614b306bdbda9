package dev.tagyard.api.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.api.json.Fields;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.search.Bulk;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.tagging.Remove;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BulkJsonTest {
  @ParameterizedTest
  @ValueSource(strings = {"entity", "any"})
  void anEmptyListThatWouldSelectEveryEntityIsRefused(String name) {
    String body = "{\"filter\":{\"" + name + "\":[]},\"op\":\"remove\",\"tags\":[\"a\"]}";

    assertThatThrownBy(() -> read(body))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("filter." + name + " is empty");
  }

  @Test
  void noConditionAndNoCandidatesAreBothWrittenAsTheyAreRead() {
    for (Search filter : List.of(Search.everything(), Search.everything().among(List.of()))) {
      Bulk bulk = Bulk.remove(filter, Remove.tags("a"));

      assertThat(read(BulkJson.write(bulk, false))).isEqualTo(bulk);
    }
  }

  private static Bulk read(String body) {
    return BulkJson.read(Fields.stored("the body", body));
  }
}
