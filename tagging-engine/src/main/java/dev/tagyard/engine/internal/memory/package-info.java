/** How the heap is divided, and the byte budget that requests and background work draw on. */
@NullMarked
package dev.tagyard.engine.internal.memory;

import org.jspecify.annotations.NullMarked;
