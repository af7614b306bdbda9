package dev.tagyard.engine;

import dev.tagyard.api.TagsApi;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.decision.Retirement;
import dev.tagyard.domain.decision.TagDecisions;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.domain.tagging.IfMatch;
import dev.tagyard.engine.internal.Engine;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.write.Command;
import java.util.concurrent.CompletableFuture;

/** A tenant's catalog, or the system's, in an embedded {@link Tagyard}. */
public final class Tags implements TagsApi {
  private final Engine engine;
  private final TenantId owner;
  private final Actor actor;

  Tags(Engine engine, TenantId owner, Actor actor) {
    this.engine = engine;
    this.owner = owner;
    this.actor = actor;
  }

  @Override
  public CompletableFuture<CountedTag> create(TagEdit tag) {
    return Failures.guarded(
        () ->
            engine
                .writer()
                .submit(
                    owner,
                    Command.creating(
                        tag.nameOfNewTag(),
                        batch -> {
                          Tag created = TagDecisions.create(batch.draft(), tag, actor);
                          return new CountedTag(
                              created,
                              batch.draft().parentOf(created),
                              owner.isSystem() ? null : TagCounts.ZERO,
                              0,
                              null);
                        })));
  }

  @Override
  public CompletableFuture<Page<CountedTag>> list(TagSearch search) {
    return engine.questions().tags(owner, search);
  }

  @Override
  public CompletableFuture<CountedTag> get(String tag) {
    return Failures.guarded(() -> engine.questions().tag(owner, TagRef.parse(tag)));
  }

  @Override
  public CompletableFuture<CountedTag> update(String tag, TagEdit edit, IfMatch ifMatch) {
    return Failures.guarded(
        () -> {
          TagRef ref = TagRef.parse(tag);
          // Read the counts first: a read that failed after the write would make the write look
          // refused.
          return get(tag)
              .thenCompose(
                  before ->
                      engine
                          .jobs()
                          .editTag(
                              owner,
                              actor,
                              draft -> {
                                Tag updated = TagDecisions.update(draft, ref, edit, ifMatch, actor);
                                return new CountedTag(
                                    updated,
                                    draft.parentOf(updated),
                                    before.counts(),
                                    before.pending(),
                                    before.asOf());
                              }));
        });
  }

  /** Creates the tag, or sets these fields on the one that has its name: for tags kept in code. */
  public CompletableFuture<Tag> declare(TagEdit tag) {
    return engine.jobs().editTag(owner, actor, draft -> TagDecisions.declare(draft, tag, actor));
  }

  @Override
  public CompletableFuture<Job> delete(String tag) {
    return Failures.guarded(
        () -> {
          TagRef ref = TagRef.parse(tag);
          return engine
              .jobs()
              .retireTag(owner, actor, draft -> Retirement.beginDeleting(draft, ref, actor));
        });
  }

  @Override
  public CompletableFuture<Job> merge(String tag, String into) {
    return Failures.guarded(
        () -> {
          TagRef source = TagRef.parse(tag);
          TagRef target = TagRef.parse(into);
          return engine
              .jobs()
              .retireTag(
                  owner, actor, draft -> Retirement.beginMerging(draft, source, target, actor));
        });
  }
}
