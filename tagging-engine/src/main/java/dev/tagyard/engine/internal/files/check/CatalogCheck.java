package dev.tagyard.engine.internal.files.check;

import dev.tagyard.domain.Limits;
import dev.tagyard.domain.catalog.Subtree;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.decision.Lineages;
import dev.tagyard.domain.rule.LiveRule;
import dev.tagyard.domain.rule.RuleCycle;
import dev.tagyard.engine.internal.catalog.Subtrees;
import dev.tagyard.engine.internal.files.snapshot.Spool;
import dev.tagyard.engine.internal.files.snapshot.TenantSnapshot;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.port.Document;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Checks the hierarchy, its stored subtrees, and that no rule depends on its own tag. */
final class CatalogCheck {
  private final TenantSnapshot snapshot;
  private final Map<TagId, Tag> systemTags;
  private final Differences differences;
  private final Spool.Table<Subtree> subtrees;

  CatalogCheck(TenantSnapshot snapshot, Map<TagId, Tag> systemTags, Differences differences) {
    this.snapshot = snapshot;
    this.systemTags = systemTags;
    this.differences = differences;
    this.subtrees =
        snapshot
            .spool()
            .table(
                subtree -> subtree.levels().stream().map(String::valueOf).toList(),
                levels -> new Subtree(levels.stream().map(Long::valueOf).toList()));
  }

  /** Takes the rules that run in the tenant. */
  void run(List<LiveRule> rules) {
    snapshot.tags().all().forEach(this::addToAncestors);
    snapshot.tags().all().forEach(this::checkSubtree);
    var lineages =
        new Lineages(
            ids ->
                ids.stream()
                    .flatMap(id -> find(id).stream())
                    .collect(Collectors.toMap(Tag::id, tag -> tag)),
            target -> List.of());
    for (RuleCycle cycle : RuleCycle.among(rules, lineages::mentions)) {
      differences.add(
          "rules depend on their own tags in a cycle: %s",
          cycle.describe(id -> find(id).map(tag -> tag.name().value()).orElse(id.value())));
    }
  }

  private void addToAncestors(Tag tag) {
    TagId parent = tag.parent();
    if (parent != null && find(parent).isEmpty()) {
      differences.add("the tag '%s' is under %s, which is missing", tag.name(), parent);
    }
    for (int distance = 1; parent != null && snapshot.tags().has(parent); distance++) {
      if (distance == Limits.HIERARCHY_DEPTH) {
        differences.add(
            "the tag '%s' is more than %d deep, or below itself",
            tag.name(), Limits.HIERARCHY_DEPTH);
        return;
      }
      subtrees.put(List.of(parent.value()), subtreeOf(parent).plus(Subtree.LEAF, distance));
      parent = snapshot.tags().get(parent).map(Tag::parent).orElse(null);
    }
  }

  private void checkSubtree(Tag tag) {
    String stored =
        snapshot
            .document(DocumentKind.SUBTREE.word(), tag.id().value())
            .map(Document::data)
            .orElse(Subtrees.data(Subtree.LEAF));
    String real = Subtrees.data(subtreeOf(tag.id()));
    if (!stored.equals(real)) {
      differences.add(
          "the tags below '%s' are counted as %s, and are %s", tag.name(), stored, real);
    }
  }

  private Subtree subtreeOf(TagId tag) {
    return subtrees.get(List.of(tag.value())).orElse(Subtree.LEAF);
  }

  private Optional<Tag> find(TagId id) {
    return Optional.ofNullable(systemTags.get(id)).or(() -> snapshot.tags().get(id));
  }
}
