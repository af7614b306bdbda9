/** Commits the starts and ends that have come due, so that reads reflect the current time. */
@NullMarked
package dev.tagyard.engine.internal.write.settle;

import org.jspecify.annotations.NullMarked;
