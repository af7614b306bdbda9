package dev.tagyard.domain.rule;

import dev.tagyard.domain.Field;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.ScheduleDefaults;
import dev.tagyard.domain.schedule.ScheduleRequest;
import dev.tagyard.domain.schedule.Span;
import java.time.temporal.TemporalAmount;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a rule does when it fires.
 *
 * @param <T> how it names a tag
 */
public sealed interface Action<T> {
  T tag();

  /** The same action, with its tag named another way. */
  <R> Action<R> map(Function<T, R> naming);

  static ApplyTag<String> apply(String tag) {
    return new ApplyTag<>(tag, null, null, null);
  }

  static Action<String> remove(String tag) {
    return new RemoveTag<>(tag);
  }

  /** Applies the tag, as the rule. What is null falls back to the tag's default. */
  record ApplyTag<T>(
      T tag, @Nullable Span activateAfter, @Nullable Span activeFor, @Nullable OnEnd onEnd)
      implements Action<T> {
    public ApplyTag {
      ScheduleDefaults.requireEverActive(activeFor);
    }

    public ApplyTag<T> activateAfter(TemporalAmount delay) {
      return new ApplyTag<>(tag, Span.of(delay), activeFor, onEnd);
    }

    public ApplyTag<T> activeFor(TemporalAmount span) {
      return new ApplyTag<>(tag, activateAfter, Span.of(span), onEnd);
    }

    public ApplyTag<T> onEnd(OnEnd action) {
      return new ApplyTag<>(tag, activateAfter, activeFor, action);
    }

    public ScheduleRequest schedule() {
      return new ScheduleRequest(
          Field.absent(),
          Field.unlessNull(activateAfter),
          Field.absent(),
          Field.unlessNull(activeFor),
          Field.unlessNull(onEnd));
    }

    @Override
    public <R> Action<R> map(Function<T, R> naming) {
      return new ApplyTag<>(naming.apply(tag), activateAfter, activeFor, onEnd);
    }
  }

  /** Removes every tagger's tagging of the tag. */
  record RemoveTag<T>(T tag) implements Action<T> {
    @Override
    public <R> Action<R> map(Function<T, R> naming) {
      return new RemoveTag<>(naming.apply(tag));
    }
  }
}
