package dev.tagyard.domain.tagging;

/** Deletes an entity's taggings and state, and fires no rule. */
public record Forget() implements Operation {}
