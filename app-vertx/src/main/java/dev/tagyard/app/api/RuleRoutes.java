package dev.tagyard.app.api;

import static dev.tagyard.app.http.Route.SYSTEM;
import static dev.tagyard.app.http.Route.TENANT;

import dev.tagyard.api.RulesApi;
import dev.tagyard.api.json.RuleJson;
import dev.tagyard.api.rest.PreviewJson;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.JsonReply;
import dev.tagyard.app.http.Reply;
import dev.tagyard.app.http.Role;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.http.Routes;
import dev.tagyard.domain.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import javax.inject.Inject;

/** A tenant's rules, and the system's. */
public final class RuleRoutes implements Routes {

  private final Namespaces namespaces;

  @Inject
  RuleRoutes(Namespaces namespaces) {
    this.namespaces = namespaces;
  }

  @Override
  public List<Route> routes() {
    List<Route> routes = new ArrayList<>();
    routes.addAll(routesUnder(TENANT, call -> namespaces.tenant(call).rules()));
    routes.addAll(routesUnder(SYSTEM, call -> namespaces.system(call).rules()));
    routes.add(Route.post(TENANT + "/rule-previews", Role.ADMIN).to(this::preview));
    return routes;
  }

  private static List<Route> routesUnder(String owner, Function<Call, RulesApi> rules) {
    String rule = owner + "/rules/{name}";
    return List.of(
        Route.get(owner + "/rules", Role.ADMIN).paged().to(call -> list(call, rules.apply(call))),
        Route.get(rule, Role.ADMIN).to(call -> read(call, rules.apply(call))),
        Route.put(rule, Role.ADMIN).to(call -> save(call, rules.apply(call))),
        Route.delete(rule, Role.ADMIN).to(call -> delete(call, rules.apply(call))));
  }

  private static CompletionStage<Reply> list(Call call, RulesApi rules) {
    var pages = new ListPager("rules", call.query().paging());
    return rules
        .list()
        .thenApply(all -> JsonReply.page(pages.of(all, Rule::name), RuleJson::write));
  }

  private static CompletionStage<Reply> read(Call call, RulesApi rules) {
    return rules
        .get(call.path("name"))
        .thenApply(rule -> JsonReply.of(rule, RuleJson::write).etag(rule.version()));
  }

  private static CompletionStage<Reply> save(Call call, RulesApi rules) {
    return call.body(fields -> RuleJson.read(call.path("name"), fields))
        .thenCompose(rule -> rules.save(rule, call.precondition()))
        .thenApply(job -> JsonReply.accepted(call.owner(), job));
  }

  private static CompletionStage<Reply> delete(Call call, RulesApi rules) {
    return rules
        .delete(call.path("name"), call.ifMatch())
        .thenApply(job -> JsonReply.accepted(call.owner(), job));
  }

  private CompletionStage<Reply> preview(Call call) {
    RulesApi rules = namespaces.tenant(call).rules();
    return call.body(PreviewJson::readSample)
        .thenCompose(sample -> rules.preview(sample.when(), sample.state()))
        .thenApply(preview -> JsonReply.of(preview, PreviewJson::write));
  }
}
