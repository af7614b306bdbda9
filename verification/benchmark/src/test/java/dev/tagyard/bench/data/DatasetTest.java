package dev.tagyard.bench.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DatasetTest {
  private final Dataset data = new Dataset(20_000);

  @Test
  void isTheSameInEveryRun() {
    assertThat(new Dataset(20_000).rows().toList()).isEqualTo(data.rows().toList());
  }

  @Test
  void hasExactlyTheTaggingsAskedForAndNoneTwice() {
    assertThat(data.rows().map(row -> List.of(row.entity(), row.tag())).distinct().count())
        .isEqualTo(20_000);
    assertThat(data.rows().map(Dataset.Row::entity).distinct().count()).isEqualTo(4_000);
  }

  @Test
  void entitiesArriveInRandomOrder() {
    long rises =
        IntStream.range(1, 4_000)
            .filter(turn -> data.arriving(turn) > data.arriving(turn - 1))
            .count();

    assertThat(rises).isBetween(1_900L, 2_100L);
  }

  @Test
  void theCommonestTagIsDrawnTenTimesAsOftenAsTheTenth() {
    var random = new Random(1);
    int[] draws = new int[Dataset.TAGS];
    IntStream.range(0, 500_000).forEach(unused -> draws[Dataset.randomTag(random)]++);

    assertThat(draws[0] / (double) draws[9]).isBetween(9.5, 10.5);
  }
}
