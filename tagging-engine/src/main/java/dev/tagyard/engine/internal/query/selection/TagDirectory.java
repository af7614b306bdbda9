package dev.tagyard.engine.internal.query.selection;

import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.search.TagPattern;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Finds a tenant's own tags, in the store or in the index. */
public interface TagDirectory {
  CompletableFuture<List<TagId>> childrenOf(Collection<TagId> parents);

  CompletableFuture<List<TagId>> fitting(TagPattern pattern);
}
