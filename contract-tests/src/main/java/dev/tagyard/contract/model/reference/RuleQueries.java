package dev.tagyard.contract.model.reference;

import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.domain.tagging.Tagging;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Whether an entity's tags match the query of a rule. */
record RuleQueries(ModelState model, EntityRef entity) {
  static boolean isSegment(Rule<TagId> rule) {
    return rule.matches() != null && rule.on() == null;
  }

  /** True for a rule that has none. */
  boolean match(String name, Rule<TagId> rule) {
    if (rule.matches() == null) {
      return true;
    }
    var terms = new Terms(model);
    Condition query = rule.matches().condition();
    Map<String, Rule<TagId>> segments = new HashMap<>(model.allRules());
    segments.values().removeIf(other -> !isSegment(other));
    boolean isCandidate = model.states.containsKey(entity) || !tagsWithout(segments).isEmpty();
    List<TagId> held = tagsWithout(withDependents(name, rule));
    return terms.holds(query, held)
        && terms.holds(query, held.stream().filter(tag -> !pushesOut(rule, tag)).toList())
        && (isCandidate || !terms.holds(query, List.of()));
  }

  private boolean pushesOut(Rule<TagId> rule, TagId tag) {
    return isSegment(rule)
        && rule.action() instanceof Action.ApplyTag<TagId> apply
        && model.of(entity, apply.tag()).stream().noneMatch(Tagging::isActive)
        && model.exclude(model.tag(apply.tag()), model.tag(tag));
  }

  private Map<String, Rule<TagId>> withDependents(String name, Rule<TagId> rule) {
    Map<String, Rule<TagId>> found = new HashMap<>(Map.of(name, rule));
    for (int size = 0; size < found.size(); ) {
      size = found.size();
      model
          .allRules()
          .forEach(
              (other, its) -> {
                if (ModelState.allows(its.entityTypes(), entity)
                    && found.values().stream()
                        .anyMatch(known -> new Terms(model).dependsOn(its, known))) {
                  found.put(other, its);
                }
              });
    }
    return found;
  }

  private List<TagId> tagsWithout(Map<String, Rule<TagId>> rules) {
    return model.on(entity, Tagging::isActive).stream()
        .filter(
            it ->
                rules.entrySet().stream()
                    .noneMatch(
                        rule ->
                            it.tagger().id().equals("rule:" + rule.getKey())
                                && it.tag().equals(rule.getValue().action().tag())))
        .map(Tagging::tag)
        .toList();
  }
}
