package dev.tagyard.domain.rule;

import org.jspecify.annotations.Nullable;

/**
 * The result of evaluating a condition on a sample state.
 *
 * @param error why it failed, or which missing field made it false; it may quote the state
 */
public record RulePreview(Verdict verdict, @Nullable String error) {
  public boolean matches() {
    return verdict == Verdict.TRUE;
  }
}
