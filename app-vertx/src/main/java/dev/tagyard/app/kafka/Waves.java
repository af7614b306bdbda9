package dev.tagyard.app.kafka;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Groups records so that no wave has two with one key. Kafka's producer goes on with later records
 * after one has failed, so a record is sent only once the one before it with its key is stored.
 */
final class Waves {
  /** Each wave is a round trip, and all must fit in one attempt. */
  static final int MAX_WAVES = 16;

  static final int MAX_RECORDS = 2_500;

  private Waves() {}

  /** The indexes in each wave, for the longest prefix of the keys that keeps within the limits. */
  static List<List<Integer>> of(List<String> keys) {
    List<List<Integer>> waves = new ArrayList<>();
    Map<String, Integer> seen = new HashMap<>();
    for (int index = 0; index < Math.min(keys.size(), MAX_RECORDS); index++) {
      int wave = seen.merge(keys.get(index), 1, Integer::sum) - 1;
      if (wave == MAX_WAVES) {
        break;
      }
      if (wave == waves.size()) {
        waves.add(new ArrayList<>());
      }
      waves.get(wave).add(index);
    }
    return waves;
  }
}
