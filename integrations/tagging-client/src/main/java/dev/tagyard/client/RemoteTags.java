package dev.tagyard.client;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.tagyard.api.TagsApi;
import dev.tagyard.api.json.TagJson;
import dev.tagyard.api.rest.HeaderValues;
import dev.tagyard.api.rest.JobJson;
import dev.tagyard.api.rest.MergeJson;
import dev.tagyard.api.rest.PageJson;
import dev.tagyard.api.rest.QuestionParameters;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.domain.tagging.IfMatch;
import java.util.concurrent.CompletableFuture;

/** The calls under {@code tags}. */
record RemoteTags(Resource tags) implements TagsApi {
  @Override
  public CompletableFuture<CountedTag> create(TagEdit tag) {
    return tags.write("POST").json(tag, TagJson::writeEdit).sendWithTime(TagJson::readCounted);
  }

  @Override
  public CompletableFuture<Page<CountedTag>> list(TagSearch search) {
    return tags.get()
        .query(() -> QuestionParameters.write(search))
        .sendWithTime(
            (page, asOf) -> PageJson.read(page, tag -> TagJson.readCounted(tag, asOf), asOf));
  }

  @Override
  public CompletableFuture<CountedTag> get(String tag) {
    return tags.get(tag).sendWithTime(TagJson::readCounted);
  }

  @Override
  public CompletableFuture<CountedTag> update(String tag, TagEdit edit, IfMatch ifMatch) {
    return tags.write("PATCH", tag)
        .headers(HeaderValues.writeIfMatch(ifMatch))
        .json(edit, TagJson::writeEdit)
        .sendWithTime(TagJson::readCounted);
  }

  @Override
  public CompletableFuture<Job> delete(String tag) {
    return retire(tags.write("DELETE", tag));
  }

  @Override
  public CompletableFuture<Job> merge(String tag, String into) {
    return retire(tags.write("POST", tag, "merge").json(() -> MergeJson.write(into)));
  }

  /** The server has no such routes for system tags. */
  private CompletableFuture<Job> retire(Request request) {
    return tags.isSystem()
        ? failedFuture(
            Code.FORBIDDEN.refusal("a system tag cannot be deleted or merged; archive it"))
        : request.send(JobJson::read);
  }
}
