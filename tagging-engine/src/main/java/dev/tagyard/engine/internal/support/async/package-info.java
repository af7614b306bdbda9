/** Threads, timers, and helpers for futures. */
@NullMarked
package dev.tagyard.engine.internal.support.async;

import org.jspecify.annotations.NullMarked;
