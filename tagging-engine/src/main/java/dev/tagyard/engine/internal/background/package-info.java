/** Time as a writer: settling what is due, and finding the tenants that have background work. */
@NullMarked
package dev.tagyard.engine.internal.background;

import org.jspecify.annotations.NullMarked;
