package dev.tagyard.engine.internal.catalog.condition;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.rule.Verdict;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A condition that was checked when it was saved. It is compiled on first use, so reads that load a
 * tenant's settings do not pay for compilation.
 */
public final class SavedCondition implements Function<JsonText, Verdict> {
  private final String source;
  private volatile @Nullable Function<JsonText, Verdict> compiled;

  public SavedCondition(String source) {
    this.source = source;
  }

  @Override
  public Verdict apply(JsonText state) {
    Function<JsonText, Verdict> condition = compiled;
    if (condition == null) {
      condition = compile();
      compiled = condition;
    }
    return condition.apply(state);
  }

  private Function<JsonText, Verdict> compile() {
    try {
      return Conditions.compile(source);
    } catch (Refusal refusal) {
      return state -> Verdict.INVALID_RULE;
    }
  }
}
