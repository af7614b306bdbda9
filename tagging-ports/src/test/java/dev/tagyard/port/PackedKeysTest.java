package dev.tagyard.port;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.TagId;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PackedKeysTest {
  private static final String DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
  private static final List<String> TEXTS = List.of("a", "a b", "ab", "é", "～", "😀");

  @Test
  void packedKeysSortAsTheirPartsDoAndUnpackToThem() {
    var random = new Random(1);
    List<StoreKey> keys = Stream.generate(() -> key(random)).limit(2_000).toList();

    List<StoreKey> byBytes =
        keys.stream()
            .map(key -> PackedKeys.pack(key, 0))
            .sorted(Arrays::compareUnsigned)
            .map(packed -> PackedKeys.unpack(Keyspace.STARTS, List.of(), packed))
            .toList();

    assertThat(byBytes)
        .isEqualTo(
            keys.stream()
                .sorted(Comparator.comparing(key -> FlatKeys.join(key.parts()), Text::compare))
                .toList());
  }

  @Test
  void skippedPartsAreLeftOut() {
    StoreKey key = key(new Random(2));

    assertThat(
            PackedKeys.unpack(Keyspace.STARTS, key.parts().subList(0, 2), PackedKeys.pack(key, 2)))
        .isEqualTo(key);
  }

  private static StoreKey key(Random random) {
    var tag = new StringBuilder(TagId.PREFIX);
    random.ints(26, 0, DIGITS.length()).forEach(digit -> tag.append(DIGITS.charAt(digit)));
    return Keyspace.STARTS.key(
        StoreKey.numberPart(255L << (8 * random.nextInt(6))),
        "deal",
        text(random),
        tag.toString(),
        text(random));
  }

  private static String text(Random random) {
    return TEXTS.get(random.nextInt(TEXTS.size()));
  }
}
