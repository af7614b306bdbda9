package dev.tagyard.app.api;

import static dev.tagyard.app.http.Route.ENTITY;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.api.rest.EntityJson;
import dev.tagyard.api.rest.OperationJson;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.JsonReply;
import dev.tagyard.app.http.Reply;
import dev.tagyard.app.http.Role;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.http.Routes;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.Forget;
import dev.tagyard.domain.tagging.Operation;
import dev.tagyard.domain.tagging.PatchState;
import dev.tagyard.domain.tagging.PutState;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.domain.tagging.Replace;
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
        Route.get(ENTITY, Role.READER).to(this::read),
        Route.delete(ENTITY, Role.WRITER).to(this::forget),
        Route.post(ENTITY + "/tags", Role.TAGGER).to(this::apply),
        Route.put(ENTITY + "/tags", Role.TAGGER).to(this::replace),
        Route.delete(ENTITY + "/tags/{tag}", Role.TAGGER).query("tagger").to(this::remove),
        Route.put(ENTITY + "/state", Role.WRITER).to(this::putState),
        Route.patch(ENTITY + "/state", Role.WRITER).to(this::patchState));
  }

  private CompletionStage<Reply> read(Call call) {
    return namespaces
        .tenant(call)
        .entity(call.entity())
        .thenApply(entity -> reply(call, call.charge(entity)));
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
    return write(call, completedFuture(new Forget())).thenApply(forgotten -> Reply.NO_CONTENT);
  }

  private CompletionStage<Reply> write(Call call, CompletionStage<Operation> parsed) {
    return parsed
        .thenApply(operation -> Permissions.restrict(operation, call.caller()))
        .thenCompose(
            operation -> namespaces.tenant(call).write(call.entity(), operation, call.ifMatch()))
        .thenApply(entity -> reply(call, entity));
  }

  private static Reply reply(Call call, Entity entity) {
    return JsonReply.of(Permissions.visible(entity, call.caller()), EntityJson::write)
        .etag(entity.version());
  }
}
