package dev.tagyard.api;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.domain.tagging.IfMatch;
import java.util.concurrent.CompletableFuture;

/**
 * A tenant's catalog, or the system's. Wherever a tag is named, any spelling of its name or of an
 * alias, or its id, will do.
 */
public interface TagsApi {
  CompletableFuture<CountedTag> create(TagEdit tag);

  /** A page of the catalog. A tenant's includes the system's tags. */
  CompletableFuture<Page<CountedTag>> list(TagSearch search);

  CompletableFuture<CountedTag> get(String tag);

  /**
   * Changes the fields that are set. Renaming takes constant time, and keeps the old name as an
   * alias.
   */
  default CompletableFuture<CountedTag> update(String tag, TagEdit edit) {
    return update(tag, edit, IfMatch.ANY);
  }

  /** Changes it only if it has a {@link Tag#version}. */
  CompletableFuture<CountedTag> update(String tag, TagEdit edit, IfMatch ifMatch);

  /** Archives the tag at once. The job removes its taggings, then the tag. */
  CompletableFuture<Job> delete(String tag);

  /** Sends new applies to the target at once. The job moves the taggings, then the names. */
  CompletableFuture<Job> merge(String tag, String into);
}
