package dev.tagyard.app.api;

import static dev.tagyard.app.http.Route.SYSTEM;
import static dev.tagyard.app.http.Route.TENANT;

import dev.tagyard.api.NamespaceApi;
import dev.tagyard.api.TenantApi;
import dev.tagyard.api.json.PolicyJson;
import dev.tagyard.api.rest.AnswerJson;
import dev.tagyard.api.rest.BulkJson;
import dev.tagyard.api.rest.JobJson;
import dev.tagyard.api.rest.QuestionParameters;
import dev.tagyard.api.rest.UndoJson;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.JsonReply;
import dev.tagyard.app.http.Reply;
import dev.tagyard.app.http.Role;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.http.Routes;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.job.Undo;
import dev.tagyard.domain.search.Paging;
import dev.tagyard.engine.Tagyard;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import javax.inject.Inject;

/** Tenants, their policies and their jobs. */
public final class TenantRoutes implements Routes {
  private final Tagyard tagyard;
  private final Namespaces namespaces;

  @Inject
  TenantRoutes(Tagyard tagyard, Namespaces namespaces) {
    this.tagyard = tagyard;
    this.namespaces = namespaces;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get("/v1/tenants", Role.ADMIN).paged().to(this::list),
        Route.delete(TENANT, Role.ADMIN).to(this::erase),
        Route.get(TENANT + "/policy", Role.READER).to(this::policy),
        Route.put(TENANT + "/policy", Role.ADMIN).to(this::setPolicy),
        listJobs(TENANT, Role.READER, namespaces::tenant),
        listJobs(SYSTEM, Role.ADMIN, namespaces::system),
        readJob(TENANT, Role.READER, namespaces::tenant),
        Route.delete(TENANT + "/jobs/{id}", Role.WRITER).to(this::cancelJob),
        Route.post(TENANT + "/undo", Role.ADMIN).to(this::undo),
        readJob(SYSTEM, Role.ADMIN, namespaces::system));
  }

  private static Route listJobs(String prefix, Role role, Function<Call, NamespaceApi> owner) {
    return Route.get(prefix + "/jobs", role)
        .query(QuestionParameters.JOBS)
        .to(
            call ->
                owner
                    .apply(call)
                    .jobs(QuestionParameters.readJobs(call.query()))
                    .thenApply(jobs -> JsonReply.page(jobs, JobJson::write)));
  }

  private static Route readJob(String prefix, Role role, Function<Call, NamespaceApi> owner) {
    return Route.get(prefix + "/jobs/{id}", role)
        .to(
            call ->
                owner
                    .apply(call)
                    .job(call.path("id"))
                    .thenApply(job -> JsonReply.of(job, JobJson::write)));
  }

  private CompletionStage<Reply> undo(Call call) {
    TenantApi tenant = namespaces.tenant(call);
    return call.body(fields -> fields)
        .thenCompose(
            body -> {
              Undo changes = UndoJson.read(body);
              return UndoJson.isDryRun(body)
                  ? tenant
                      .previewUndo(changes)
                      .thenApply(matched -> (Reply) JsonReply.of(matched, BulkJson::writeMatched))
                  : tenant
                      .undo(changes)
                      .thenApply(job -> (Reply) JsonReply.accepted(call.owner(), job));
            });
  }

  /** Stopping a job takes the role that starts it. */
  private CompletionStage<Reply> cancelJob(Call call) {
    TenantApi tenant = namespaces.tenant(call);
    return tenant
        .job(call.path("id"))
        .thenCompose(
            job -> {
              if (job.kind() == Job.Kind.UNDO) {
                call.caller().require(Role.ADMIN, "cancelling an undo");
              }
              return tenant.cancelJob(job.id());
            })
        .thenApply(job -> JsonReply.of(job, JobJson::write));
  }

  private CompletionStage<Reply> list(Call call) {
    Paging paging = call.query().paging();
    return tagyard
        .tenants(paging.cursor(), paging.limit())
        .thenApply(page -> JsonReply.page(page, AnswerJson::writeId));
  }

  private CompletionStage<Reply> erase(Call call) {
    return namespaces.tenant(call).erase().thenApply(job -> JsonReply.accepted(SYSTEM, job));
  }

  private CompletionStage<Reply> policy(Call call) {
    return namespaces.tenant(call).policy().thenApply(TenantRoutes::reply);
  }

  private CompletionStage<Reply> setPolicy(Call call) {
    TenantApi tenant = namespaces.tenant(call);
    return call.body(fields -> PolicyJson.read(fields, tagyard.defaultPolicy()))
        .thenCompose(policy -> tenant.setPolicy(policy, call.ifMatch()))
        .thenApply(TenantRoutes::reply);
  }

  private static Reply reply(TenantPolicy policy) {
    return JsonReply.of(policy, PolicyJson::write).etag(policy.version());
  }
}
