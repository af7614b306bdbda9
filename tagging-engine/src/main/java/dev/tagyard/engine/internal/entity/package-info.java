/** Writes to entities, as commands for the writer. */
@NullMarked
package dev.tagyard.engine.internal.entity;

import org.jspecify.annotations.NullMarked;
