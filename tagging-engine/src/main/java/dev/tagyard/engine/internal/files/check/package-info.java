/** Recomputes everything that a store derives from a tenant's records, and reports differences. */
@NullMarked
package dev.tagyard.engine.internal.files.check;

import org.jspecify.annotations.NullMarked;
