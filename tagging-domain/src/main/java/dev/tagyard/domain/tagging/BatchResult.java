package dev.tagyard.domain.tagging;

import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.entity.EntityRef;
import org.jspecify.annotations.Nullable;

/**
 * The result of one operation of a batch on one entity.
 *
 * @param refusal null if it succeeded
 */
public record BatchResult(Operation operation, EntityRef entity, @Nullable Refusal refusal) {}
