package dev.tagyard.engine;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.api.TagsApi;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.TagJson;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.decision.Retirement;
import dev.tagyard.domain.decision.TagDecisions;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.domain.tagging.IfMatch;
import dev.tagyard.engine.internal.Engine;
import dev.tagyard.engine.internal.support.Ids;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.WriteRequest;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A tenant's catalog, or the system's, in an embedded {@link Tagyard}. */
public final class Tags implements TagsApi {
  private final Engine engine;
  private final TenantId owner;
  private final Caller caller;

  Tags(Caller caller) {
    this.engine = caller.engine();
    this.owner = caller.owner();
    this.caller = caller;
  }

  @Override
  public CompletableFuture<CountedTag> create(TagEdit tag) {
    return caller
        .write("create-tag")
        .of(tag, TagJson::writeEdit)
        .run(request -> create(tag, request), ids -> created(tag, ids.get(0)));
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
    return caller
        .write("update-tag")
        .of(tag)
        .of(edit, TagJson::writeEdit)
        .of(ifMatch)
        .run(request -> update(tag, edit, ifMatch, request), ids -> updated(ids.get(0)));
  }

  /** Creates the tag, or sets these fields on the one that has its name: for tags kept in code. */
  public CompletableFuture<Tag> declare(TagEdit tag) {
    return caller
        .write("declare-tag")
        .of(tag, TagJson::writeEdit)
        .run(
            request ->
                engine
                    .jobs()
                    .editTag(
                        owner,
                        request,
                        draft -> TagDecisions.declare(draft, tag, request.actor()),
                        Tag::id),
            ids -> created(tag, ids.get(0)).thenApply(CountedTag::tag));
  }

  @Override
  public CompletableFuture<Job> delete(String tag) {
    return caller
        .write("delete-tag")
        .of(tag)
        .job(
            request -> {
              TagRef ref = TagRef.parse(tag);
              return engine
                  .jobs()
                  .retireTag(
                      owner,
                      request,
                      draft -> Retirement.beginDeleting(draft, ref, request.actor()));
            });
  }

  @Override
  public CompletableFuture<Job> merge(String tag, String into) {
    return caller
        .write("merge-tags")
        .of(tag)
        .of(into)
        .job(
            request -> {
              TagRef source = TagRef.parse(tag);
              TagRef target = TagRef.parse(into);
              return engine
                  .jobs()
                  .retireTag(
                      owner,
                      request,
                      draft -> Retirement.beginMerging(draft, source, target, request.actor()));
            });
  }

  private CompletableFuture<CountedTag> create(TagEdit tag, WriteRequest request) {
    Command<CountedTag> command =
        Command.creating(
            tag.nameOfNewTag(),
            batch -> {
              Tag created = TagDecisions.create(batch.draft(), tag, request.actor());
              return unused(created, batch.draft().parentOf(created));
            });
    return engine
        .writer()
        .submit(owner, request.once(command, created -> List.of(created.tag().id().value())));
  }

  /** The tag as it now is, or as it was requested if it has since been deleted or merged. */
  private CompletableFuture<CountedTag> created(TagEdit tag, String id) {
    TagKind kind = owner.isSystem() ? TagKind.SYSTEM : TagKind.CUSTOM;
    Instant createdAt = Ids.timeOf(id.substring(TagId.PREFIX.length()));
    return Failures.ifNotFound(
        get(id),
        () ->
            completedFuture(
                unused(tag.create(new TagId(id), kind, createdAt, Json.OBJECTS), null)));
  }

  /** The tag as it now is, or as it last was if it has since been deleted or merged. */
  private CompletableFuture<CountedTag> updated(String id) {
    return Failures.ifNotFound(
        get(id),
        () ->
            engine
                .past()
                .retiredTag(owner, new TagId(id))
                .thenApply(last -> unused(last.tag(), last.parent())));
  }

  private CountedTag unused(Tag tag, @Nullable TagBrief parent) {
    return new CountedTag(tag, parent, owner.isSystem() ? null : TagCounts.ZERO, 0, null);
  }

  /** Reads the counts first: a read that failed after the write would make it look refused. */
  private CompletableFuture<CountedTag> update(
      String tag, TagEdit edit, IfMatch ifMatch, WriteRequest request) {
    TagRef ref = TagRef.parse(tag);
    return get(tag)
        .thenCompose(
            before ->
                engine
                    .jobs()
                    .editTag(
                        owner,
                        request,
                        draft -> {
                          Tag updated =
                              TagDecisions.update(draft, ref, edit, ifMatch, request.actor());
                          return new CountedTag(
                              updated,
                              draft.parentOf(updated),
                              before.counts(),
                              before.pending(),
                              before.asOf());
                        },
                        updated -> updated.tag().id()));
  }
}
