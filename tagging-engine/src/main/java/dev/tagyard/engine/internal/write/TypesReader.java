package dev.tagyard.engine.internal.write;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityType;
import dev.tagyard.engine.internal.support.Pager;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.TagRepository;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Finds the types of the entities that have a tagging of a tag, of any status. */
final class TypesReader {
  private static final int PAGE = 5_000;

  private TypesReader() {}

  /** No scan by type holds pending and ended taggings, so this reads all of the tag's keys. */
  static CompletableFuture<Set<EntityType>> read(
      TagRepository repository, TenantId tenant, TagId tag) {
    Set<String> found = new HashSet<>();
    return Pager.walk(
            repository,
            tenant,
            Range.of(Keyspace.APPLIED_WITH_TAG, tag.value()).limit(PAGE),
            page -> {
              page.forEach(key -> found.add(key.part(Keyspace.Part.TYPE)));
              return true;
            })
        .thenApply(unused -> found.stream().map(EntityType::of).collect(Collectors.toSet()));
  }
}
