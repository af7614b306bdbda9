package dev.tagyard.api;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.RulePreview;
import dev.tagyard.domain.tagging.IfMatch;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A tenant's rules, or the system's. A rule that is read names its tags by their current names. */
public interface RulesApi {
  /**
   * Saves or replaces a rule, which is in force at once. The job runs it over existing entities,
   * and withdraws taggings that only its previous version would apply. Saving a rule unchanged
   * tries its refused actions again.
   */
  default CompletableFuture<Job> save(Rule<String> rule) {
    return save(rule, IfMatch.ANY);
  }

  /** Saves it only if the stored rule has a {@link Rule#version}, or is {@link IfMatch#ABSENT}. */
  CompletableFuture<Job> save(Rule<String> rule, IfMatch ifMatch);

  /** The job withdraws the taggings of a rule that reverts. */
  default CompletableFuture<Job> delete(String name) {
    return delete(name, IfMatch.ANY);
  }

  /** Deletes it only if it has a {@link Rule#version}. */
  CompletableFuture<Job> delete(String name, IfMatch ifMatch);

  CompletableFuture<Rule<String>> get(String name);

  /** All of them, by name. */
  CompletableFuture<List<Rule<String>>> list();

  /** Tries a condition on a sample state, and stores nothing. */
  CompletableFuture<RulePreview> preview(String when, JsonText state);
}
