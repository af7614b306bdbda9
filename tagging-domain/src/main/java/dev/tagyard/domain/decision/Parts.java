package dev.tagyard.domain.decision;

import static java.util.Comparator.comparingInt;

import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * Splits a decision that would remove or move more of an entity's taggings than one commit holds.
 * The decision is abandoned, some of those taggings are dealt with, and it runs again.
 *
 * <p>A part leaves an active tagging of each tag. So the entity loses its tags, and rules react to
 * that, only in the last commit.
 */
public final class Parts {
  private Parts() {}

  /** Abandons a decision, and holds the part to make instead. */
  static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Instant time;
    private final transient Runnable part;

    private TooLarge(Instant time, Runnable part) {
      super(null, null, false, false);
      this.time = time;
      this.part = part;
    }

    Instant time() {
      return time;
    }

    void makePart() {
      part.run();
    }
  }

  /**
   * Empty if only a part was made. The decision must not be refused once it has begun to remove.
   */
  public static <T> Optional<T> decide(Draft draft, Supplier<T> decision) {
    try {
      return Optional.of(draft.divisibly(decision));
    } catch (TooLarge e) {
      e.makePart();
      return Optional.empty();
    }
  }

  /** Abandons a divisible decision that has no room to run the action on all of these taggings. */
  static void requireRoom(
      EntityDraft entity, List<TaggingKey> stored, BiConsumer<EntityDraft, List<Tagging>> action) {
    Draft draft = entity.draft();
    int size = draft.stored().partSize();
    if (!draft.isDivisible() || entity.changeCount() + stored.size() <= size) {
      return;
    }

    List<TaggingKey> keys =
        stored.stream()
            .sorted(comparingInt(key -> -entity.tally(key.tag()).stored()))
            .limit(size)
            .toList();
    Set<TagId> kept = new HashSet<>();
    List<Tagging> part = new ArrayList<>();
    for (Tagging tagging : new TreeMap<>(draft.taggings(keys)).values()) {
      if (!tagging.isActive() || !kept.add(tagging.tag())) {
        part.add(tagging);
      }
    }
    if (!part.isEmpty()) {
      throw new TooLarge(
          entity.time(), draft.deferred(() -> decide(draft, () -> make(entity, part, action))));
    }
  }

  private static EntityDraft make(
      EntityDraft abandoned, List<Tagging> part, BiConsumer<EntityDraft, List<Tagging>> action) {
    var entity = new EntityDraft(abandoned.draft(), abandoned.ref());
    entity.moveTo(abandoned.time());
    action.accept(entity, part);
    new RuleRunner(entity).run();
    entity.save();
    return entity;
  }
}
