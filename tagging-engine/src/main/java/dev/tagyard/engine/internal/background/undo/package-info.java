/** Takes changes back, by reading the log. */
@NullMarked
package dev.tagyard.engine.internal.background.undo;

import org.jspecify.annotations.NullMarked;
