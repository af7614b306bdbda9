package dev.tagyard.engine.internal.condition;

import dev.tagyard.domain.JsonText;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A condition that was checked when it was saved. It is compiled at its first use, so only a
 * tenant's writer pays for that, and not each read that loads its settings.
 */
public final class SavedCondition implements Predicate<JsonText> {
  private final String source;
  private volatile @Nullable Predicate<JsonText> compiled;

  public SavedCondition(String source) {
    this.source = source;
  }

  @Override
  public boolean test(JsonText state) {
    Predicate<JsonText> condition = compiled;
    if (condition == null) {
      condition = Conditions.compile(source);
      compiled = condition;
    }
    return condition.test(state);
  }
}
