package dev.tagyard.contract.engine;

import static java.util.Objects.requireNonNull;

import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.IfMatch;
import dev.tagyard.domain.tagging.Operation;
import dev.tagyard.engine.Tenant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Entities for tests that need many. */
final class Deals {
  private Deals() {}

  static EntityRef deal(int number) {
    return EntityRef.of("deal", Integer.toString(number));
  }

  /** Deals 0 up to {@code count}. */
  static List<EntityRef> deals(int count) {
    return IntStream.range(0, count).mapToObj(Deals::deal).toList();
  }

  /** Writes to each of the first deals, all at once, and waits for it. */
  static void writeEach(Tenant tenant, int count, Operation operation) {
    deals(count).stream()
        .map(deal -> tenant.write(deal, operation, IfMatch.ANY))
        .toList()
        .forEach(CompletableFuture::join);
  }

  static TagCounts counts(Tenant tenant, String tag) {
    return requireNonNull(tenant.tags().get(tag).join().counts());
  }
}
