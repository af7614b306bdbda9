/** Loops, sharing and failures for futures. */
@NullMarked
package dev.tagyard.engine.internal.async;

import org.jspecify.annotations.NullMarked;
