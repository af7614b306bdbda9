package dev.tagyard.app.api;

import static dev.tagyard.app.http.Route.TENANT;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.TenantApi;
import dev.tagyard.api.json.JsonWriter;
import dev.tagyard.api.rest.BulkJson;
import dev.tagyard.api.rest.EntityJson;
import dev.tagyard.api.rest.Expansion;
import dev.tagyard.api.rest.OperationJson;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.JsonReply;
import dev.tagyard.app.http.Principal;
import dev.tagyard.app.http.ProblemReply;
import dev.tagyard.app.http.Reply;
import dev.tagyard.app.http.Role;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.http.Routes;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.search.Bulk;
import dev.tagyard.domain.tagging.BatchResult;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import javax.inject.Inject;

/** Reads and writes of many entities at once. */
public final class BatchRoutes implements Routes {
  private final Namespaces namespaces;

  @Inject
  BatchRoutes(Namespaces namespaces) {
    this.namespaces = namespaces;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.post(TENANT + "/lookup", Role.READER).query(Expansion.PARAMETER).to(this::lookUp),
        Route.post(TENANT + "/batch", Role.TAGGER).to(this::batch),
        Route.post(TENANT + "/bulk", Role.WRITER).to(this::bulk),
        Route.delete(TENANT + "/taggers/{id}", Role.WRITER)
            .query(Permissions.ERASE)
            .to(this::removeTagger));
  }

  private CompletionStage<Reply> lookUp(Call call) {
    TenantApi tenant = namespaces.tenant(call);
    Set<Expansion> inQuery = Expansion.read(call.query());
    Principal caller = call.caller();
    return call.body(EntityJson::readLookup)
        .thenCompose(
            lookup ->
                inQuery.contains(Expansion.TAGGINGS)
                        || lookup.expansions().contains(Expansion.TAGGINGS)
                    ? reply(
                        call,
                        tenant.lookupWithTaggings(lookup.entities()),
                        (json, entity) ->
                            EntityJson.writeDetailed(json, Permissions.visible(entity, caller)))
                    : reply(
                        call,
                        tenant.lookup(lookup.entities()),
                        (json, entity) ->
                            EntityJson.write(json, Permissions.visible(entity, caller))));
  }

  private static <T> CompletionStage<Reply> reply(
      Call call, CompletionStage<List<T>> found, JsonWriter<T> item) {
    return found.thenApply(items -> JsonReply.items(call.charge(items), item));
  }

  private CompletionStage<Reply> batch(Call call) {
    TenantApi tenant = namespaces.tenant(call);
    return call.body(fields -> OperationJson.readBatch(fields, call.caller().name()))
        .thenCompose(steps -> Permissions.batch(tenant, steps, call.caller()))
        .thenApply(results -> JsonReply.items(results, BatchRoutes::write));
  }

  private CompletionStage<Reply> bulk(Call call) {
    TenantApi tenant = namespaces.tenant(call);
    return call.body(fields -> fields)
        .thenCompose(
            body -> {
              Bulk change = BulkJson.read(body, call.caller().name());
              return BulkJson.isDryRun(body)
                  ? tenant
                      .previewBulk(change)
                      .thenApply(matched -> (Reply) JsonReply.of(matched, BulkJson::writeMatched))
                  : tenant
                      .bulk(change)
                      .thenApply(job -> (Reply) JsonReply.accepted(call.owner(), job));
            });
  }

  private CompletionStage<Reply> removeTagger(Call call) {
    TenantApi tenant = namespaces.tenant(call);
    String tagger = call.path("id");
    return (Permissions.erases(call) ? tenant.eraseTagger(tagger) : tenant.removeTagger(tagger))
        .thenApply(job -> JsonReply.accepted(call.owner(), job));
  }

  private static void write(JsonGenerator json, BatchResult result) throws IOException {
    Refusal refusal = result.refusal();
    OperationJson.writeResult(
        json,
        refusal == null
            ? result
            : new BatchResult(result.operation(), result.entity(), ProblemReply.redact(refusal)));
  }
}
