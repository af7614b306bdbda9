package dev.tagyard.domain.tagging;

import dev.tagyard.domain.JsonText;

/** Stores the object that describes an entity to rules. */
public record PutState(JsonText state) implements Operation {}
