package dev.tagyard.domain.decision;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An entity's active taggings at a past time. It starts from the present, and takes back the later
 * events, newest first. So it needs none of the events that retention has trimmed.
 */
public final class PastTaggings {
  private final EntitySummary present;

  /** Whether each tagging that has changed since is active now, and whether it was then. */
  private final Map<TaggingKey, Boolean> activeNow = new HashMap<>();

  private final Map<TaggingKey, Boolean> activeThen = new HashMap<>();

  /** Those whose oldest event so far does not say what it changed, as format 1's updates do not. */
  private final Set<TaggingKey> unsure = new HashSet<>();

  private final Map<TagId, TagBrief> lastSeen = new HashMap<>();

  public PastTaggings(EntitySummary present) {
    this.present = present;
  }

  /** Takes back an event from after the time. Returns whether its tagging is one more to hold. */
  public boolean takeBack(Fact.TaggingChanged change) {
    TaggingKey key = change.tagging().key();
    lastSeen.putIfAbsent(key.tag(), change.tag());
    Optional<Boolean> before = wasActiveBefore(change);
    activeThen.put(key, before.orElse(isActiveAfter(change)));
    if (before.isPresent()) {
      unsure.remove(key);
    } else {
      unsure.add(key);
    }
    return activeNow.putIfAbsent(key, isActiveAfter(change)) == null;
  }

  /** Whether events from before the time can still change the answer. */
  public boolean needsEarlierEvents() {
    return !unsure.isEmpty();
  }

  public void noteEarlier(Fact.TaggingChanged change) {
    if (unsure.remove(change.tagging().key())) {
      activeThen.put(change.tagging().key(), isActiveAfter(change));
    }
  }

  /** The tags that the entity had, each with its number of taggers. */
  public Map<TagId, Integer> taggers() {
    Map<TagId, Integer> taggers = new HashMap<>();
    present.tallies().forEach((tag, tally) -> taggers.put(tag, tally.active()));
    activeNow.forEach((key, active) -> taggers.merge(key.tag(), active ? -1 : 0, Integer::sum));
    activeThen.forEach((key, active) -> taggers.merge(key.tag(), active ? 1 : 0, Integer::sum));
    taggers.values().removeIf(count -> count <= 0);
    return taggers;
  }

  /** The tag as the entity's latest event about it shows it, if it has changed here since. */
  public Optional<TagBrief> lastSeen(TagId tag) {
    return Optional.ofNullable(lastSeen.get(tag));
  }

  /**
   * The taggings of targets that must be read for {@link #held}: those whose taggers had a tag that
   * has been merged into that target, and which have not changed since.
   */
  public Set<TaggingKey> unchangedInTargets(Map<TagId, TagBrief> shownAs) {
    return moved(shownAs).filter(key -> !activeThen.containsKey(key)).collect(toSet());
  }

  /**
   * The tags, by name. A tagger who had several tags that are now one counts once.
   *
   * @param shownAs what each of {@link #taggers} is now
   * @param activeTargets those of {@link #unchangedInTargets} that are active
   */
  public List<Entity.HeldTag> held(Map<TagId, TagBrief> shownAs, Set<TaggingKey> activeTargets) {
    Map<TagBrief, Integer> counts = new HashMap<>();
    taggers()
        .forEach(
            (tag, taggers) -> {
              TagBrief shown = shownAs.get(tag);
              if (shown != null && shown.id().equals(tag)) {
                counts.merge(shown, taggers, Integer::sum);
              }
            });
    Map<TagId, TagBrief> targets = new HashMap<>();
    shownAs.values().forEach(shown -> targets.put(shown.id(), shown));
    moved(shownAs)
        .filter(key -> !activeThen.getOrDefault(key, activeTargets.contains(key)))
        .forEach(key -> counts.merge(requireNonNull(targets.get(key.tag())), 1, Integer::sum));
    return counts.entrySet().stream()
        .map(count -> new Entity.HeldTag(count.getKey(), count.getValue()))
        .sorted(Entity.HeldTag.byName())
        .toList();
  }

  /** The taggings of tags that have been merged away, as keys of their targets. */
  private Stream<TaggingKey> moved(Map<TagId, TagBrief> shownAs) {
    return activeThen.entrySet().stream()
        .filter(Map.Entry::getValue)
        .map(Map.Entry::getKey)
        .flatMap(
            key ->
                Stream.ofNullable(shownAs.get(key.tag()))
                    .filter(shown -> !shown.id().equals(key.tag()))
                    .map(shown -> new TaggingKey(key.entity(), shown.id(), key.tagger())))
        .distinct();
  }

  private static boolean isActiveAfter(Fact.TaggingChanged change) {
    return !change.type().deletesTagging() && change.tagging().isActive();
  }

  private static Optional<Boolean> wasActiveBefore(Fact.TaggingChanged change) {
    return switch (change.type()) {
      case TAGGING_APPLIED, TAGGING_ACTIVATED -> Optional.of(false);
      case TAGGING_DEACTIVATED -> Optional.of(true);
      case TAGGING_UPDATED ->
          Optional.ofNullable(change.previous())
              .map(Tagging::isActive)
              .or(() -> Optional.ofNullable(change.effect()).map(effect -> effect == Effect.LOST));
      default -> Optional.of(change.tagging().isActive());
    };
  }
}
