package dev.tagyard.client;

import static java.util.concurrent.CompletableFuture.failedFuture;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.rest.BulkJson;
import dev.tagyard.api.rest.EntityJson;
import dev.tagyard.api.rest.HeaderValues;
import dev.tagyard.api.rest.JobJson;
import dev.tagyard.api.rest.OperationJson;
import dev.tagyard.api.rest.ParameterList;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.Bulk;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.BatchResult;
import dev.tagyard.domain.tagging.BatchStep;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.IfMatch;
import dev.tagyard.domain.tagging.Operation;
import dev.tagyard.domain.tagging.PatchState;
import dev.tagyard.domain.tagging.PutState;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.domain.tagging.Replace;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Turns an operation on one entity, on several or on a search's matches into its request. */
final class RemoteWrites {
  private final Resource resource;
  private final Function<EntityRef, CompletableFuture<Entity>> reader;

  RemoteWrites(Resource tenant, Function<EntityRef, CompletableFuture<Entity>> reader) {
    this.resource = tenant;
    this.reader = reader;
  }

  CompletableFuture<Entity> write(EntityRef entity, Operation operation, IfMatch ifMatch) {
    Resource path = resource.entity(entity);
    Request request;
    if (operation instanceof Apply apply) {
      request = path.write("POST", "tags").json(apply, this::writeApply);
    } else if (operation instanceof Replace replace) {
      request = path.write("PUT", "tags").json(replace.with(), this::writeApply);
    } else if (operation instanceof PutState put) {
      request = path.write("PUT", "state").json(() -> OperationJson.writeState(put.state()));
    } else if (operation instanceof PatchState patch) {
      request = path.write("PATCH", "state").json(() -> OperationJson.writeState(patch.patch()));
    } else if (operation instanceof Remove remove && remove.tags().size() == 1) {
      request =
          path.write("DELETE", "tags", remove.tags().get(0).ref().toString())
              .query(() -> new ParameterList().add("tagger", remove.tagger()));
    } else if (operation instanceof Remove remove) {
      return removeSeveral(entity, remove, ifMatch);
    } else {
      return path.write("DELETE")
          .headers(HeaderValues.writeIfMatch(ifMatch))
          .send()
          .thenCompose(unused -> readAfterWrite(entity));
    }
    return request.headers(HeaderValues.writeIfMatch(ifMatch)).send(EntityJson::read);
  }

  CompletableFuture<List<BatchResult>> batch(List<BatchStep> steps) {
    List<BatchStep> sent = List.copyOf(steps);
    return resource
        .write("POST", "batch")
        .json(
            sent,
            (out, all) ->
                OperationJson.writeBatch(
                    out,
                    all.stream()
                        .map(step -> new BatchStep(withTagger(step.operation()), step.entities()))
                        .toList()))
        .sendBatch(reply -> OperationJson.readResults(reply, sent));
  }

  CompletableFuture<Job> bulk(Bulk change) {
    return resource
        .write("POST", "bulk")
        .json(() -> BulkJson.write(withTagger(change), false))
        .send(JobJson::read);
  }

  CompletableFuture<Long> previewBulk(Bulk change) {
    return resource
        .query("bulk")
        .json(() -> BulkJson.write(withTagger(change), true))
        .send(BulkJson::readMatched);
  }

  /** Only a batch removes several tags at once, and a batch takes no precondition. */
  private CompletableFuture<Entity> removeSeveral(
      EntityRef entity, Remove remove, IfMatch ifMatch) {
    if (ifMatch.versions() != null) {
      return failedFuture(
          Code.INVALID_REQUEST.refusal(
              "over HTTP, a conditional removal takes one tag; remove one at a time, or use replace"));
    }
    return batch(List.of(new BatchStep(remove, List.of(entity))))
        .thenCompose(
            results -> {
              Refusal refusal = results.get(0).refusal();
              return refusal == null ? readAfterWrite(entity) : failedFuture(refusal);
            });
  }

  /**
   * For a write whose reply lacks the entity. Any other code would say that nothing was written.
   */
  private CompletableFuture<Entity> readAfterWrite(EntityRef entity) {
    return reader
        .apply(entity)
        .exceptionallyCompose(
            failure ->
                failedFuture(
                    Code.OUTCOME_UNKNOWN
                        .refusal("the write was made, but the entity could not be read afterwards")
                        .causedBy(Failures.unwrap(failure))));
  }

  private void writeApply(JsonGenerator out, Apply apply) throws IOException {
    OperationJson.writeApply(out, withTagger(apply));
  }

  private Bulk withTagger(Bulk change) {
    return new Bulk(change.filter(), withTagger(change.operation()));
  }

  private Operation withTagger(Operation operation) {
    if (operation instanceof Replace replace) {
      return new Replace(withTagger(replace.with()));
    }
    return operation instanceof Apply apply ? withTagger(apply) : operation;
  }

  /** Makes the actor the default tagger, which the header {@code Tagyard-Actor} does not. */
  private Apply withTagger(Apply apply) {
    String actor = resource.actor();
    return actor == null || apply.tagger() != null ? apply : apply.by(actor);
  }
}
