package dev.tagyard.engine;

import dev.tagyard.api.RulesApi;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.RuleJson;
import dev.tagyard.domain.Change;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.decision.Draft;
import dev.tagyard.domain.decision.SettingDecisions;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.rule.LiveRule;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.RulePreview;
import dev.tagyard.domain.tagging.IfMatch;
import dev.tagyard.engine.internal.Engine;
import dev.tagyard.engine.internal.catalog.condition.Conditions;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.write.WriteRequest;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;

/** A tenant's rules, or the system's, in an embedded {@link Tagyard}. */
public final class Rules implements RulesApi {
  private final Engine engine;
  private final TenantId owner;
  private final Caller caller;

  Rules(Caller caller) {
    this.engine = caller.engine();
    this.owner = caller.owner();
    this.caller = caller;
  }

  @Override
  public CompletableFuture<Job> save(Rule<String> rule, IfMatch ifMatch) {
    return caller
        .write("save-rule")
        .of(rule, RuleJson::write)
        .of(ifMatch)
        .job(
            request ->
                engine
                    .conditionTrials()
                    .submit(owner, () -> Optional.ofNullable(rule.when()).map(Conditions::compile))
                    .thenCompose(
                        unused ->
                            change(
                                request,
                                draft ->
                                    SettingDecisions.saveRule(
                                        draft, rule, ifMatch, request.actor()))));
  }

  @Override
  public CompletableFuture<Job> delete(String name, IfMatch ifMatch) {
    return caller
        .write("delete-rule")
        .of(name)
        .of(ifMatch)
        .job(
            request ->
                change(
                    request,
                    draft -> SettingDecisions.deleteRule(draft, name, ifMatch, request.actor())));
  }

  @Override
  public CompletableFuture<Rule<String>> get(String name) {
    return named(rule -> rule.name().equals(name))
        .thenApply(
            found ->
                found.stream().findFirst().orElseThrow(() -> SettingDecisions.ruleNotFound(name)));
  }

  @Override
  public CompletableFuture<List<Rule<String>>> list() {
    return named(rule -> true);
  }

  @Override
  public CompletableFuture<RulePreview> preview(String when, JsonText state) {
    return Failures.guarded(
        () ->
            engine
                .conditionTrials()
                .submit(
                    owner,
                    () ->
                        Conditions.preview(
                            when,
                            Json.OBJECTS
                                .canonical("state", state)
                                .requireAtMost("state", Limits.STATE_BYTES))));
  }

  private CompletableFuture<Job> change(
      WriteRequest request, Function<Draft, Change<Rule<TagId>>> decision) {
    return engine
        .reads()
        .settle(owner)
        .thenCompose(unused -> engine.jobs().changeRule(owner, request, decision));
  }

  private CompletableFuture<List<Rule<String>>> named(Predicate<Rule<TagId>> wanted) {
    return Failures.guarded(
        () ->
            engine
                .reads()
                .catalog(owner)
                .thenCompose(
                    catalog -> {
                      List<Rule<TagId>> rules =
                          catalog.settings().rules().stream()
                              .map(LiveRule::rule)
                              .filter(wanted)
                              .toList();
                      return catalog
                          .tags(rules.stream().flatMap(rule -> rule.tags().stream()).toList())
                          .thenApply(
                              tags ->
                                  rules.stream()
                                      .map(
                                          rule ->
                                              rule.map(
                                                  id ->
                                                      tags.containsKey(id)
                                                          ? tags.get(id).name().value()
                                                          : id.value()))
                                      .toList());
                    }));
  }
}
