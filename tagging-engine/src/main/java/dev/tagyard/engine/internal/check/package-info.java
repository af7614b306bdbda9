/** Recomputes all that a store derives from a tenant's records, and names what differs. */
@NullMarked
package dev.tagyard.engine.internal.check;

import org.jspecify.annotations.NullMarked;
