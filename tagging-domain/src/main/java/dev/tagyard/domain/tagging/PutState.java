package dev.tagyard.domain.tagging;

import dev.tagyard.domain.JsonText;

/** Replaces an entity's state, the JSON object that rules evaluate. */
public record PutState(JsonText state) implements Operation {}
