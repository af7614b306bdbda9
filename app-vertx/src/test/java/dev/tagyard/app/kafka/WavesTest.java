package dev.tagyard.app.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WavesTest {
  @Test
  void aRecordIsInTheWaveAfterTheOneBeforeItWithItsKey() {
    assertThat(Waves.of(List.of("a", "a", "b", "a", "c", "b")))
        .containsExactly(List.of(0, 2, 4), List.of(1, 5), List.of(3));
  }

  @Test
  void nothingIsTakenFromBeyondTheFirstRecordThatDoesNotFit() {
    List<String> keys = new ArrayList<>(Collections.nCopies(Waves.MAX_WAVES + 1, "busy"));
    keys.add("other");

    assertThat(Waves.of(keys))
        .isEqualTo(IntStream.range(0, Waves.MAX_WAVES).mapToObj(List::of).toList());
  }
}
