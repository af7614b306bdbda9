package dev.tagyard.port;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class EventBlockTest {
  @Test
  void blocksAreBoundedByCountAndBySizeAndGiveTheirEventsBack() {
    List<Envelope> small = events(250, "{\"é\":\"😀\"}");
    List<Envelope> large = events(5, "x".repeat(40_000));

    assertThat(EventBlock.pack(small)).map(EventBlock::last).containsExactly(100L, 200L, 250L);
    assertThat(EventBlock.pack(large)).map(EventBlock::last).containsExactly(2L, 4L, 5L);
    assertThat(EventBlock.pack(small)).flatMap(EventBlock::events).isEqualTo(small);
    assertThat(EventBlock.pack(large)).flatMap(EventBlock::events).isEqualTo(large);
  }

  @Test
  void eventsKeepTheirSequencesAcrossAGap() {
    List<Envelope> gapped =
        events(6, "{}").stream().filter(event -> event.sequence() != 3).toList();

    assertThat(EventBlock.pack(gapped)).flatMap(EventBlock::events).isEqualTo(gapped);
  }

  @Test
  void aDamagedBlockIsNamed() {
    byte[] bytes = EventBlock.pack(events(3, "{}")).get(0).bytes();
    byte[] changed = bytes.clone();
    changed[changed.length - 1]++;

    for (byte[] damaged : List.of(changed, Arrays.copyOf(bytes, bytes.length / 2))) {
      assertThatThrownBy(new EventBlock(3, damaged)::events)
          .isInstanceOf(StoreException.class)
          .hasMessageContaining("event 3 is damaged");
    }
  }

  private static List<Envelope> events(int count, String data) {
    Instant time = Instant.ofEpochMilli(1_651_406_400_123L);
    return LongStream.rangeClosed(1, count)
        .mapToObj(
            n ->
                new Envelope(
                    n,
                    "evt_" + n,
                    "tagging.applied",
                    1,
                    time,
                    time.plusMillis(n),
                    "caller",
                    "ann",
                    "deal:" + n,
                    data))
        .toList();
  }
}
