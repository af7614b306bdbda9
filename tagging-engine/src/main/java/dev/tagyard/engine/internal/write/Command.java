package dev.tagyard.engine.internal.write;

import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.catalog.TagSpelling;
import dev.tagyard.domain.decision.Draft;
import dev.tagyard.domain.decision.Parts;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.port.StoreKey;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One write, atomic unless it is divisible. Its decision may run several times, so it must change
 * nothing but the builder.
 *
 * @param entity the one that it writes, if any, which is first settled up to now or {@code until}
 * @param tags those that it names, to be fetched ahead
 * @param receipts those that it will look for, to be fetched ahead
 * @param weight roughly how many records and events it makes
 */
public record Command<R>(
    @Nullable EntityRef entity,
    Instant until,
    List<TagRef> tags,
    List<StoreKey> receipts,
    int weight,
    Mode mode,
    Function<CommitBuilder, R> decision) {
  private static final int BYTES_PER_WEIGHT = 512;

  /** Whether it can share a commit, and whether it needs an open tenant. */
  public enum Mode {
    SHARED,
    /** As shared, but is committed in {@link Parts} if the node can never hold it whole. */
    DIVISIBLE,
    ALONE,
    ANY_PHASE
  }

  /** A command that looks for no receipt. */
  public Command(
      @Nullable EntityRef entity,
      Instant until,
      List<TagRef> tags,
      int weight,
      Mode mode,
      Function<CommitBuilder, R> decision) {
    this(entity, until, tags, List.of(), weight, mode, decision);
  }

  /** A command on one entity, which carries about {@code bytes} of JSON for each tag. */
  public static <R> Command<R> on(
      EntityRef entity, List<TagSpelling> tags, int bytes, Function<CommitBuilder, R> decision) {
    int weight = 1 + Math.max(1, tags.size()) * (2 + bytes / BYTES_PER_WEIGHT);
    return new Command<>(
        entity,
        Times.MAX,
        tags.stream().map(TagSpelling::ref).toList(),
        weight,
        Mode.SHARED,
        decision);
  }

  /** Background work on one entity, which answers with that entity. */
  public static Command<EntityRef> on(EntityRef entity, Consumer<Draft> decision) {
    return Command.<EntityRef>on(
            entity,
            List.of(),
            0,
            builder -> {
              decision.accept(builder.draft());
              return entity;
            })
        .divisible();
  }

  /** Only starts and ends what is due on an entity by a time. */
  public static Command<EntityRef> settle(EntityRef entity, Instant until) {
    return new Command<>(entity, until, List.of(), 3, Mode.SHARED, builder -> entity);
  }

  /** A command that only creates a tag, and so can share a commit. */
  public static <R> Command<R> creating(TagName name, Function<CommitBuilder, R> decision) {
    return new Command<>(null, Times.MAX, List.of(name), 4, Mode.SHARED, decision);
  }

  /** A command that changes only {@link CommitBuilder#edits}, and so can share a commit. */
  public static <R> Command<R> shared(Function<CommitBuilder, R> decision) {
    return new Command<>(null, Times.MAX, List.of(), 1, Mode.SHARED, decision);
  }

  /** A command that may change anything: tags, documents or the head. */
  public static <R> Command<R> alone(Function<CommitBuilder, R> decision) {
    return new Command<>(null, Times.MAX, List.of(), 1, Mode.ALONE, decision);
  }

  /** As {@link #alone}, even in a tenant that is being restored or erased. */
  public static <R> Command<R> inAnyPhase(Function<CommitBuilder, R> decision) {
    return new Command<>(null, Times.MAX, List.of(), 1, Mode.ANY_PHASE, decision);
  }

  public Command<R> divisible() {
    return new Command<>(entity, until, tags, receipts, weight, Mode.DIVISIBLE, decision);
  }

  Command<R> reading(List<StoreKey> wanted) {
    return new Command<>(entity, until, tags, wanted, weight, mode, decision);
  }

  <T> Command<T> deciding(Function<CommitBuilder, T> other) {
    return new Command<>(entity, until, tags, receipts, weight, mode, other);
  }

  boolean isAlone() {
    return mode == Mode.ALONE || mode == Mode.ANY_PHASE;
  }
}
