package dev.tagyard.client;

import dev.tagyard.api.RulesApi;
import dev.tagyard.api.json.RuleJson;
import dev.tagyard.api.rest.HeaderValues;
import dev.tagyard.api.rest.JobJson;
import dev.tagyard.api.rest.PreviewJson;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.RulePreview;
import dev.tagyard.domain.tagging.IfMatch;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The calls under {@code rules}, and previews. */
record RemoteRules(Resource owner) implements RulesApi {
  /** The server previews only under a tenant, and reads nothing of it. */
  private static final List<String> ANY_TENANT = List.of("v1", "tenants", "any");

  @Override
  public CompletableFuture<Job> save(Rule<String> rule, IfMatch ifMatch) {
    return owner
        .write("PUT", "rules", rule.name())
        .headers(HeaderValues.writePrecondition(ifMatch))
        .json(rule, RuleJson::write)
        .send(JobJson::read);
  }

  @Override
  public CompletableFuture<Job> delete(String name, IfMatch ifMatch) {
    return owner
        .write("DELETE", "rules", name)
        .headers(HeaderValues.writeIfMatch(ifMatch))
        .send(JobJson::read);
  }

  @Override
  public CompletableFuture<Rule<String>> get(String name) {
    return owner.get("rules", name).send(RuleJson::readReply);
  }

  @Override
  public CompletableFuture<List<Rule<String>>> list() {
    return owner.child("rules").readAll(RuleJson::readReply);
  }

  @Override
  public CompletableFuture<RulePreview> preview(String when, JsonText state) {
    Resource tenant =
        owner.isSystem() ? new Resource(owner.transport(), ANY_TENANT, null, null) : owner;
    return tenant
        .query("rule-previews")
        .json(() -> PreviewJson.writeSample(new PreviewJson.Sample(when, state)))
        .send(PreviewJson::read);
  }
}
