package dev.tagyard.domain.rule;

import org.jspecify.annotations.Nullable;

/**
 * What a condition makes of a sample state.
 *
 * @param error why it could not be evaluated, in which case it does not match
 */
public record RulePreview(boolean matches, @Nullable String error) {}
