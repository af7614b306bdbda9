package dev.tagyard.app.api;

import static dev.tagyard.app.http.Route.ENTITY;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.api.TenantApi;
import dev.tagyard.api.rest.EntityJson;
import dev.tagyard.api.rest.Expansion;
import dev.tagyard.api.rest.FeedJson;
import dev.tagyard.api.rest.HistoryParameters;
import dev.tagyard.api.rest.OperationJson;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.JsonReply;
import dev.tagyard.app.http.Reply;
import dev.tagyard.app.http.Role;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.http.Routes;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.Forget;
import dev.tagyard.domain.tagging.Operation;
import dev.tagyard.domain.tagging.PatchState;
import dev.tagyard.domain.tagging.PutState;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.domain.tagging.Replace;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletionStage;
import javax.inject.Inject;

/** Reads and writes of one entity. */
public final class EntityRoutes implements Routes {
  private final Namespaces namespaces;

  @Inject
  EntityRoutes(Namespaces namespaces) {
    this.namespaces = namespaces;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get(ENTITY, Role.READER)
            .query(Expansion.PARAMETER, HistoryParameters.AS_OF)
            .to(this::read),
        Route.get(ENTITY + "/history", Role.READER)
            .query(HistoryParameters.NAMES)
            .to(this::history),
        Route.delete(ENTITY, Role.WRITER).query(Permissions.ERASE).to(this::forget),
        Route.post(ENTITY + "/tags", Role.TAGGER).query(Expansion.PARAMETER).to(this::apply),
        Route.put(ENTITY + "/tags", Role.TAGGER).query(Expansion.PARAMETER).to(this::replace),
        Route.delete(ENTITY + "/tags/{tag}", Role.TAGGER)
            .query("tagger", Expansion.PARAMETER)
            .to(this::remove),
        Route.put(ENTITY + "/state", Role.WRITER).query(Expansion.PARAMETER).to(this::putState),
        Route.patch(ENTITY + "/state", Role.WRITER)
            .query(Expansion.PARAMETER)
            .to(this::patchState));
  }

  private CompletionStage<Reply> read(Call call) {
    Instant asOf = call.query().time(HistoryParameters.AS_OF).orElse(null);
    if (expandsTaggings(call)) {
      if (asOf != null) {
        throw Code.INVALID_REQUEST.refusal(
            "asOf gives tags, and no taggings; leave expand out, or read the entity's history");
      }
      return detailed(call);
    }
    TenantApi tenant = namespaces.tenant(call);
    return (asOf == null ? tenant.entity(call.entity()) : tenant.entityAsOf(call.entity(), asOf))
        .thenApply(entity -> reply(call, call.charge(entity)));
  }

  private CompletionStage<Reply> history(Call call) {
    return namespaces
        .tenant(call)
        .history(HistoryParameters.read(call.entity(), call.query()))
        .thenApply(page -> JsonReply.page(call.charge(page), FeedJson::writeEvent));
  }

  private CompletionStage<Reply> apply(Call call) {
    return write(call, call.body(fields -> OperationJson.readApply(fields, call.caller().name())));
  }

  private CompletionStage<Reply> replace(Call call) {
    return write(
        call,
        call.body(fields -> new Replace(OperationJson.readApply(fields, call.caller().name()))));
  }

  private CompletionStage<Reply> remove(Call call) {
    Remove remove = Remove.tags(call.path("tag"));
    return write(call, completedFuture(call.query().text("tagger").map(remove::by).orElse(remove)));
  }

  private CompletionStage<Reply> putState(Call call) {
    return write(call, call.bodyBytes(body -> new PutState(OperationJson.readState(body))));
  }

  private CompletionStage<Reply> patchState(Call call) {
    return write(call, call.bodyBytes(body -> new PatchState(OperationJson.readState(body))));
  }

  private CompletionStage<Reply> forget(Call call) {
    if (Permissions.erases(call)) {
      return namespaces
          .tenant(call)
          .eraseEntity(call.entity(), call.ifMatch())
          .thenApply(job -> JsonReply.accepted(call.owner(), job));
    }
    return write(call, completedFuture(new Forget())).thenApply(forgotten -> Reply.NO_CONTENT);
  }

  private CompletionStage<Reply> write(Call call, CompletionStage<Operation> parsed) {
    boolean expands = expandsTaggings(call);
    return parsed
        .thenApply(operation -> Permissions.restrict(operation, call.caller()))
        .thenCompose(
            operation -> namespaces.tenant(call).write(call.entity(), operation, call.ifMatch()))
        .thenCompose(
            entity ->
                expands
                    ? detailed(call).exceptionally(EntityRoutes::unreadAfterWrite)
                    : completedFuture(reply(call, entity)));
  }

  private static boolean expandsTaggings(Call call) {
    return Expansion.read(call.query()).contains(Expansion.TAGGINGS);
  }

  private CompletionStage<Reply> detailed(Call call) {
    return namespaces
        .tenant(call)
        .lookupWithTaggings(List.of(call.entity()))
        .thenApply(found -> Permissions.visible(call.charge(found.get(0)), call.caller()))
        .thenApply(
            detailed ->
                JsonReply.of(detailed, EntityJson::writeDetailed)
                    .etag(detailed.entity().version()));
  }

  /** Any other code would say that nothing was written. */
  private static Reply unreadAfterWrite(Throwable failure) {
    throw Code.OUTCOME_UNKNOWN
        .refusal("the write was made, but its taggings could not be read afterwards")
        .causedBy(failure);
  }

  private static Reply reply(Call call, Entity entity) {
    return JsonReply.of(Permissions.visible(entity, call.caller()), EntityJson::write)
        .etag(entity.version());
  }
}
