/** Erases entities, taggers and tenants. */
@NullMarked
package dev.tagyard.engine.internal.background.erasure;

import org.jspecify.annotations.NullMarked;
