package dev.tagyard.domain.decision;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Field;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.Subtree;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.catalog.TagStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides where tags go in the hierarchy, and keeps each parent's {@link Subtree} in step. */
final class Hierarchy {
  private Hierarchy() {}

  /** The tag under the parent that an edit gives it. */
  static Tag place(Draft draft, Tag tag, Supplier<Subtree> below, Field<TagRef> given) {
    if (!given.given()) {
      return tag;
    }
    TagRef ref = given.value();
    Tag parent = ref == null ? null : TagMerger.targetOf(draft, find(draft, tag, ref));
    if (parent != null && !parent.id().equals(tag.parent())) {
      obstacle(draft, tag, below.get(), parent)
          .ifPresent(
              why -> {
                throw Code.INVALID_PARENT.refusal(
                    "'%s' cannot go under '%s': %s", tag.name(), parent.name(), why);
              });
    }
    return tag.withParent(parent == null ? null : parent.id());
  }

  /** Why a tag cannot go under a parent, if it cannot. */
  static Optional<String> obstacle(Draft draft, Tag tag, Subtree below, Tag parent) {
    if (parent.id().equals(tag.id()) || isBelow(draft, parent, tag)) {
      return Optional.of("it would be below itself");
    }
    if (parent.status() == TagStatus.DELETING) {
      return Optional.of("that tag is being deleted");
    }
    return fits(draft, parent, 1 + below.height())
        ? Optional.empty()
        : Optional.of("the hierarchy would be more than " + Limits.HIERARCHY_DEPTH + " deep");
  }

  /** Whether there is room for so many levels below a tag. */
  static boolean fits(Draft draft, Tag tag, int levels) {
    return levels == 0 || 1 + ancestors(draft, tag).size() + levels <= Limits.HIERARCHY_DEPTH;
  }

  static boolean isBelow(Draft draft, Tag tag, Tag ancestor) {
    return ancestors(draft, tag).stream().anyMatch(above -> above.id().equals(ancestor.id()));
  }

  /** Updates the subtrees above a tag that is created, moved or deleted. */
  static void recount(Draft draft, Change<Tag> change) {
    Tag before = change.before();
    Tag after = change.after();
    if (!Objects.equals(
        before == null ? null : before.parent(), after == null ? null : after.parent())) {
      Subtree below = before == null ? Subtree.LEAF : draft.subtree(before.id());
      updateAbove(draft, before, (subtree, distance) -> subtree.minus(below, distance));
      updateAbove(draft, after, (subtree, distance) -> subtree.plus(below, distance));
    }
  }

  /** A tenant keeps no subtree for a system tag, which it cannot move. */
  private static void updateAbove(
      Draft draft, @Nullable Tag tag, BiFunction<Subtree, Integer, Subtree> update) {
    if (tag != null) {
      List<TagId> above =
          ancestors(draft, tag).stream()
              .filter(each -> each.kind() == tag.kind())
              .map(Tag::id)
              .toList();
      Map<TagId, Subtree> subtrees = draft.subtrees(above);
      for (int i = 0; i < above.size(); i++) {
        Subtree current = subtrees.getOrDefault(above.get(i), Subtree.LEAF);
        draft.write(above.get(i), current, update.apply(current, i + 1));
      }
    }
  }

  /** The nearest first. */
  private static List<Tag> ancestors(Draft draft, Tag tag) {
    List<Tag> above = new ArrayList<>();
    // A custom tag's depth and that of the system tag above it are each limited.
    for (TagId id = tag.parent();
        id != null && above.size() < 2 * Limits.HIERARCHY_DEPTH;
        id = above.get(above.size() - 1).parent()) {
      above.add(draft.tag(id));
    }
    return above;
  }

  private static Tag find(Draft draft, Tag child, TagRef parent) {
    if (child.id().equals(parent) || child.name().equals(parent)) {
      return child;
    }
    return draft
        .find(parent)
        .orElseThrow(
            () ->
                child.kind() == TagKind.SYSTEM
                    ? Code.INVALID_PARENT.refusal(
                        "there is no system tag %s; a system tag can be under only another",
                        Text.quote(parent.toString()))
                    : Code.UNKNOWN_TAG.refusal(
                        "there is no tag %s to be the parent; create it first",
                        Text.quote(parent.toString())));
  }
}
