package dev.tagyard.app.api;

import static dev.tagyard.app.http.Route.SYSTEM;
import static dev.tagyard.app.http.Route.TENANT;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.RuleJson;
import dev.tagyard.api.json.Shape;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.JsonReply;
import dev.tagyard.app.http.Reply;
import dev.tagyard.app.http.Role;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.http.Routes;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.engine.Rules;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import javax.inject.Inject;

/** A tenant's rules, and the system's. */
public final class RuleRoutes implements Routes {
  private record Sample(String when, JsonText state) {
    static Sample read(Fields fields) {
      fields.only("when", "state");
      return new Sample(fields.required("when", Shape.TEXT), fields.required("state", Shape.JSON));
    }
  }

  private final Owners owners;

  @Inject
  RuleRoutes(Owners owners) {
    this.owners = owners;
  }

  @Override
  public List<Route> routes() {
    List<Route> routes = new ArrayList<>();
    routes.addAll(routesUnder(TENANT, call -> owners.tenant(call).rules()));
    routes.addAll(routesUnder(SYSTEM, call -> owners.system(call).rules()));
    routes.add(Route.post(TENANT + "/rule-previews", Role.ADMIN).to(this::preview));
    return routes;
  }

  private static List<Route> routesUnder(String owner, Function<Call, Rules> rules) {
    String rule = owner + "/rules/{name}";
    return List.of(
        Route.get(owner + "/rules", Role.ADMIN).paged().to(call -> list(call, rules.apply(call))),
        Route.get(rule, Role.ADMIN).to(call -> read(call, rules.apply(call))),
        Route.put(rule, Role.ADMIN).to(call -> save(call, rules.apply(call))),
        Route.delete(rule, Role.ADMIN).to(call -> delete(call, rules.apply(call))));
  }

  private static CompletionStage<Reply> list(Call call, Rules rules) {
    var pages = new ShortList("rules", call.query().paging());
    return rules
        .list()
        .thenApply(all -> JsonReply.page(pages.of(all, Rule::name), RuleJson::write));
  }

  private static CompletionStage<Reply> read(Call call, Rules rules) {
    return rules
        .get(call.path("name"))
        .thenApply(
            rule -> JsonReply.of(rule, RuleJson::write).header("ETag", ETags.of(rule.version())));
  }

  private static CompletionStage<Reply> save(Call call, Rules rules) {
    return call.body(fields -> RuleJson.read(call.path("name"), fields))
        .thenCompose(rule -> rules.save(rule, ETags.ifMatchOrAbsent(call)))
        .thenApply(job -> Jobs.accepted(call.owner(), job));
  }

  private static CompletionStage<Reply> delete(Call call, Rules rules) {
    return rules
        .delete(call.path("name"), ETags.ifMatch(call))
        .thenApply(job -> Jobs.accepted(call.owner(), job));
  }

  private CompletionStage<Reply> preview(Call call) {
    Rules rules = owners.tenant(call).rules();
    return call.body(Sample::read)
        .thenCompose(sample -> rules.preview(sample.when(), sample.state()))
        .thenApply(
            preview ->
                JsonReply.object(
                    json -> {
                      json.writeBooleanField("matches", preview.matches());
                      Json.word(
                          json,
                          "failure",
                          preview.verdict().isFailure() ? preview.verdict() : null);
                      Json.text(json, "error", preview.error());
                    }));
  }
}
