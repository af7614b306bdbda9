/** Finds the tenants that have background work and runs it, including jobs. */
@NullMarked
package dev.tagyard.engine.internal.background;

import org.jspecify.annotations.NullMarked;
