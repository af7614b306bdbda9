/** How the heap is divided, and the byte budget that requests and background work draw on. */
@NullMarked
package dev.tagyard.engine.internal.support.memory;

import org.jspecify.annotations.NullMarked;
