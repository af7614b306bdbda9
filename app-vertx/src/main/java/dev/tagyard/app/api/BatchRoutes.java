package dev.tagyard.app.api;

import static dev.tagyard.app.http.Route.TENANT;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Shape;
import dev.tagyard.api.json.TaggingJson;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.Caller;
import dev.tagyard.app.http.JsonReply;
import dev.tagyard.app.http.Problem;
import dev.tagyard.app.http.Reply;
import dev.tagyard.app.http.Role;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.http.Routes;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.tagging.BatchResult;
import dev.tagyard.domain.tagging.BatchStep;
import dev.tagyard.domain.tagging.Forget;
import dev.tagyard.engine.Tenant;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletionStage;
import javax.inject.Inject;

/** Reads and writes of many entities at once. */
public final class BatchRoutes implements Routes {
  private final Owners owners;

  @Inject
  BatchRoutes(Owners owners) {
    this.owners = owners;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.post(TENANT + "/lookup", Role.READER).to(this::lookUp),
        Route.post(TENANT + "/batch", Role.TAGGER).to(this::batch),
        Route.delete(TENANT + "/taggers/{id}", Role.WRITER).to(this::removeTagger));
  }

  private CompletionStage<Reply> lookUp(Call call) {
    Tenant tenant = owners.tenant(call);
    return call.body(fields -> fields.only("entities").required("entities", EntityJson.REFS))
        .thenCompose(
            refs -> {
              Limits.requireRequestWithin(Limits.ENTITIES_PER_CALL, refs.size(), "entities");
              return tenant.lookup(refs).thenApply(call::keep);
            })
        .thenApply(
            entities ->
                JsonReply.items(
                    entities,
                    (json, entity) ->
                        EntityJson.write(json, Rights.visible(entity, call.caller()))));
  }

  private CompletionStage<Reply> batch(Call call) {
    Tenant tenant = owners.tenant(call);
    return call.body(fields -> steps(fields, call.caller()))
        .thenCompose(steps -> Rights.batch(tenant, steps, call.caller()))
        .thenApply(results -> JsonReply.items(results, BatchRoutes::write));
  }

  private CompletionStage<Reply> removeTagger(Call call) {
    return owners
        .tenant(call)
        .removeTagger(call.path("id"))
        .thenApply(job -> Jobs.accepted(call.owner(), job));
  }

  private static List<BatchStep> steps(Fields batch, Caller caller) {
    return batch
        .only("operations")
        .required("operations", Shape.OBJECT.map(step -> Operations.step(step, caller)).list());
  }

  private static void write(JsonGenerator json, BatchResult result) throws IOException {
    json.writeStartObject();
    json.writeFieldName("entity");
    TaggingJson.writeEntity(json, result.entity());
    Refusal refusal = result.refusal();
    if (refusal == null) {
      json.writeNumberField("status", result.operation() instanceof Forget ? 204 : 200);
      json.writeNullField("problem");
    } else {
      Problem problem = Problem.of(refusal);
      json.writeNumberField("status", problem.status());
      json.writeFieldName("problem");
      Problem.write(json, problem);
    }
    json.writeEndObject();
  }
}
