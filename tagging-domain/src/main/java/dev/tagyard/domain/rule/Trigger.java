package dev.tagyard.domain.rule;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Effect;
import java.util.List;
import java.util.function.Function;

/**
 * The change on which a rule fires.
 *
 * @param <T> how it names a tag
 */
public sealed interface Trigger<T> {
  /** The same trigger, with its tag named another way. */
  <R> Trigger<R> map(Function<T, R> naming);

  static Trigger<String> gained(String tag, Cause... causes) {
    return new OnTag<>(Effect.GAINED, tag, List.of(causes));
  }

  static Trigger<String> lost(String tag, Cause... causes) {
    return new OnTag<>(Effect.LOST, tag, List.of(causes));
  }

  static Trigger<String> changed(String field) {
    return new OnField<>(field);
  }

  /**
   * The entity gains or loses a tag.
   *
   * @param causes empty for any
   */
  record OnTag<T>(Effect effect, T tag, List<Cause> causes) implements Trigger<T> {
    public OnTag {
      causes = causes.stream().distinct().sorted().toList();
    }

    @Override
    public <R> Trigger<R> map(Function<T, R> naming) {
      return new OnTag<>(effect, naming.apply(tag), causes);
    }

    public boolean accepts(Cause cause) {
      return causes.isEmpty() || causes.contains(cause);
    }
  }

  /** A top-level field of the entity's state changes. */
  record OnField<T>(String field) implements Trigger<T> {
    public OnField {
      Text.requireLine(
          "changed", Text.requireAtMost("changed", field, Limits.LABEL_BYTES, Code.INVALID_RULE));
    }

    @Override
    public <R> Trigger<R> map(Function<T, R> naming) {
      return new OnField<>(field);
    }
  }
}
