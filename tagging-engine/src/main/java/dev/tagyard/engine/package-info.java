/** Tagyard as a library. Start from {@link dev.tagyard.engine.Tagyard}. */
@NullMarked
package dev.tagyard.engine;

import org.jspecify.annotations.NullMarked;
