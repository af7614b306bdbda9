/** Divides the heap, and limits the bytes that requests and background work may hold. */
@NullMarked
package dev.tagyard.engine.internal.support.memory;

import org.jspecify.annotations.NullMarked;
