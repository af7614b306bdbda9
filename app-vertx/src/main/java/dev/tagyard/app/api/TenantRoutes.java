package dev.tagyard.app.api;

import static dev.tagyard.app.http.Route.SYSTEM;
import static dev.tagyard.app.http.Route.TENANT;

import dev.tagyard.api.json.PolicyJson;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.JsonReply;
import dev.tagyard.app.http.Reply;
import dev.tagyard.app.http.Role;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.http.Routes;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.search.Paging;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import java.util.List;
import java.util.concurrent.CompletionStage;
import javax.inject.Inject;

/** Tenants, their policies and their jobs. */
public final class TenantRoutes implements Routes {
  private final Tagyard tagyard;
  private final Owners owners;

  @Inject
  TenantRoutes(Tagyard tagyard, Owners owners) {
    this.tagyard = tagyard;
    this.owners = owners;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get("/v1/tenants", Role.ADMIN).paged().to(this::list),
        Route.delete(TENANT, Role.ADMIN).to(this::erase),
        Route.get(TENANT + "/policy", Role.ADMIN).to(this::policy),
        Route.put(TENANT + "/policy", Role.ADMIN).to(this::setPolicy),
        Route.get(TENANT + "/jobs", Role.READER)
            .query("status")
            .paged()
            .to(call -> owners.tenant(call).jobs(Jobs.search(call)).thenApply(Jobs::page)),
        Route.get(SYSTEM + "/jobs", Role.ADMIN)
            .query("status")
            .paged()
            .to(call -> owners.system(call).jobs(Jobs.search(call)).thenApply(Jobs::page)),
        Route.get(TENANT + "/jobs/{id}", Role.READER)
            .to(call -> owners.tenant(call).job(call.path("id")).thenApply(Jobs::reply)),
        Route.get(SYSTEM + "/jobs/{id}", Role.ADMIN)
            .to(call -> owners.system(call).job(call.path("id")).thenApply(Jobs::reply)));
  }

  private CompletionStage<Reply> list(Call call) {
    Paging paging = call.query().paging();
    return tagyard
        .tenants(paging.cursor(), paging.limit())
        .thenApply(page -> JsonReply.page(page, AnswerJson::writeId));
  }

  private CompletionStage<Reply> erase(Call call) {
    return owners.tenant(call).erase().thenApply(job -> Jobs.accepted(SYSTEM, job));
  }

  private CompletionStage<Reply> policy(Call call) {
    return owners.tenant(call).policy().thenApply(TenantRoutes::reply);
  }

  private CompletionStage<Reply> setPolicy(Call call) {
    Tenant tenant = owners.tenant(call);
    return call.body(fields -> PolicyJson.read(fields, tagyard.defaultPolicy()))
        .thenCompose(policy -> tenant.setPolicy(policy, ETags.ifMatch(call)))
        .thenApply(TenantRoutes::reply);
  }

  private static Reply reply(TenantPolicy policy) {
    return JsonReply.of(policy, PolicyJson::write).header("ETag", ETags.of(policy.version()));
  }
}
