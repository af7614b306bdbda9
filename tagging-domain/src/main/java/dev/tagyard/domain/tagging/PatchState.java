package dev.tagyard.domain.tagging;

import dev.tagyard.domain.JsonText;

/** Merges into an entity's state, as a JSON Merge Patch. */
public record PatchState(JsonText patch) implements Operation {}
