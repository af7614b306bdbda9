package dev.tagyard.contract.port;

import static dev.tagyard.contract.port.Samples.deal;
import static dev.tagyard.contract.port.Samples.scheduled;
import static dev.tagyard.contract.port.Samples.shifted;
import static dev.tagyard.contract.port.Samples.summary;
import static dev.tagyard.contract.port.Samples.tag;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Records around one central key of each scan. For each part of that key, some neighbours differ in
 * that part alone, so that a bound that is off by one part or one key shows.
 */
final class Neighbourhood {
  /** Around "m": another case, two extensions, and a pair that UTF-16 sorts the wrong way. */
  private static final List<String> TEXTS = List.of("M", "m n", "mn", "～", "😀");

  private static final EntityRef ENTITY = deal("m");
  private static final Tag TAG = tag(3, "m", "m+", "n").withParent(Samples.tagId(2));
  private static final Tag GROUPED = Samples.fullTag(20, "grouped");
  private static final EntityRef STATEFUL = deal("untagged");
  private static final Tagging TAGGING = scheduled(ENTITY, 3, "m");
  private static final Tagging PENDING =
      shifted(scheduled(ENTITY, 3, "a"), 1).withStatus(Status.PENDING);

  private Neighbourhood() {}

  /** Stores the records, and returns the central key of each scan. */
  static List<StoreKey> settle(TestTenant tenant) {
    Draft draft = tenant.draft().put(TAG).put(GROUPED).put(TAGGING).put(summary(STATEFUL, "{}"));
    for (String text : TEXTS) {
      draft
          .put(tag(10 + TEXTS.indexOf(text), text, text + "+").withParent(TAG.parent()))
          .put(scheduled(deal(text), 3, "m"))
          .put(scheduled(ENTITY, 3, text));
    }
    draft
        .put(scheduled(EntityRef.of("dea", "m"), 3, "m"))
        .put(scheduled(EntityRef.of("deal-x", "m"), 3, "m"))
        .put(scheduled(ENTITY, 2, "m"))
        .put(scheduled(ENTITY, 4, "m"))
        .put(shifted(scheduled(ENTITY, 5, "m"), -1_000_000_000).withStatus(Status.PENDING))
        .put(shifted(scheduled(ENTITY, 1, "m"), 10_000_000_000L))
        .put(shifted(scheduled(ENTITY, 3, "z"), -1).withStatus(Status.ENDED))
        .put(PENDING)
        .commit();

    List<String> entity = List.of(ENTITY.type().value(), ENTITY.id());
    List<StoreKey> centres = new ArrayList<>(StoreKey.allOf(TAG).subList(0, 2));
    centres.add(new StoreKey(Keyspace.ENTITIES, entity));
    centres.add(new StoreKey(Keyspace.TAGGED_ENTITIES, entity));
    centres.addAll(StoreKey.allOf(TAGGING));
    Stream.of(
            StoreKey.allOf(TAG),
            StoreKey.allOf(GROUPED),
            StoreKey.allOf(summary(STATEFUL, "{}")),
            StoreKey.allOf(PENDING))
        .flatMap(List::stream)
        .filter(
            key -> centres.stream().noneMatch(centre -> centre.keyspace().equals(key.keyspace())))
        .forEachOrdered(centres::add);
    assertThat(centres)
        .map(StoreKey::keyspace)
        .containsExactlyInAnyOrderElementsOf(Keyspace.OF_RECORDS);
    return centres;
  }

  /** For each prefix that a key's scan allows, the range of the keys that share it. */
  static List<Range> rangesAround(StoreKey key) {
    return IntStream.range(key.keyspace().partitionParts(), key.parts().size())
        .mapToObj(
            size -> Range.of(key.keyspace(), key.parts().subList(0, size).toArray(String[]::new)))
        .toList();
  }

  /** Each run of a key's parts that can bound the range. */
  static List<List<String>> boundsAt(StoreKey key, Range range) {
    int fixed = range.prefix().size();
    return IntStream.rangeClosed(fixed + 1, key.parts().size())
        .mapToObj(end -> key.parts().subList(fixed, end))
        .toList();
  }
}
