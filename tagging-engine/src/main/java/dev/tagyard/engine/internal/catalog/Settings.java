package dev.tagyard.engine.internal.catalog;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.PolicyJson;
import dev.tagyard.api.json.RuleJson;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.rule.LiveRule;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Verdict;
import dev.tagyard.engine.internal.catalog.condition.SavedCondition;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.log.ClockSetbacks;
import dev.tagyard.port.Document;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One tenant's own policy, rules, webhooks and aliases of system tags, at one version. */
public final class Settings {
  public static final String POLICY_ID = "policy";

  private static final String NAMES = "names";

  private final Map<String, List<Document>> documents;
  private final TenantPolicy policy;
  private final List<LiveRule> rules;
  private final ClockSetbacks setbacks;
  private final Map<TagId, List<TagName>> aliases = new HashMap<>();
  private final Map<TagName, TagId> aliasOwners = new HashMap<>();

  Settings(TenantId tenant, List<Document> all, TenantPolicy defaults) {
    this.documents = all.stream().collect(groupingBy(Document::kind));
    this.policy =
        document(DocumentKind.POLICY, POLICY_ID)
            .map(stored -> PolicyJson.read(stored.data(), defaults))
            .orElse(defaults);
    this.rules = documents(DocumentKind.RULE).stream().map(stored -> live(tenant, stored)).toList();
    this.setbacks = ClockSetbacks.of(document(DocumentKind.CLOCK, ClockSetbacks.ID));
    for (Document stored : documents(DocumentKind.ALIASES)) {
      var tag = new TagId(stored.id());
      List<TagName> names =
          Json.stored("aliases", stored.data())
              .path(NAMES)
              .valueStream()
              .map(name -> new TagName(name.asText()))
              .toList();
      aliases.put(tag, names);
      names.forEach(name -> aliasOwners.put(name, tag));
    }
  }

  /** The tags that a policy, a rule or aliases name. Refuses one that could not be loaded. */
  public static List<TagId> tagsNamedBy(TenantId tenant, Document setting) {
    var alone = new Settings(tenant, List.of(setting), TenantPolicy.DEFAULT);
    List<TagId> tags = new ArrayList<>(alone.aliases.keySet());
    for (LiveRule live : alone.rules) {

      tags.addAll(live.rule().tags());
    }
    return tags;
  }

  public TenantPolicy policy() {
    return policy;
  }

  /** By name. */
  public List<LiveRule> rules() {
    return rules;
  }

  public ClockSetbacks setbacks() {
    return setbacks;
  }

  /** By id. */
  public List<Document> documents(DocumentKind kind) {
    return documents.getOrDefault(kind.word(), List.of());
  }

  public Optional<Document> document(DocumentKind kind, String id) {
    return documents(kind).stream().filter(document -> document.id().equals(id)).findFirst();
  }

  /**
   * The data of a system tag's {@link DocumentKind#ALIASES}, once it has gained what this change
   * adds.
   */
  public String aliasesAfter(Tag before, Tag after) {
    ObjectNode data = Json.newObject();
    ArrayNode names = data.putArray(NAMES);
    Stream.concat(
            aliases.getOrDefault(after.id(), List.of()).stream()
                .filter(name -> after.aliases().contains(name) || !before.aliases().contains(name)),
            after.aliases().stream().filter(name -> !before.aliases().contains(name)))
        .sorted()
        .forEach(name -> names.add(name.value()));
    return data.toString();
  }

  /** A system tag as this tenant sees it. */
  Tag localize(Tag tag) {
    List<TagName> local = aliases.get(tag.id());
    return local == null
        ? tag
        : tag.withAliases(
            Stream.concat(local.stream(), tag.aliases().stream())
                .limit(Limits.ALIASES_PER_TAG)
                .toList());
  }

  /** The system tag's id if this is a local alias of one, which shadows the system's names. */
  TagRef localize(TagRef ref) {
    return ref instanceof TagName name ? requireNonNullElse(aliasOwners.get(name), ref) : ref;
  }

  int characters() {
    return documents.values().stream()
        .flatMap(List::stream)
        .mapToInt(document -> document.data().length())
        .sum();
  }

  /** Reads a stored rule. */
  public static LiveRule live(TenantId tenant, Document stored) {
    Rule<TagId> rule = RuleJson.read(stored.id(), stored.data()).map(TagId::new);
    String when = rule.when();
    return new LiveRule(
        LiveRule.qualify(tenant, rule.name()),
        rule,
        when == null ? state -> Verdict.TRUE : new SavedCondition(when));
  }
}
