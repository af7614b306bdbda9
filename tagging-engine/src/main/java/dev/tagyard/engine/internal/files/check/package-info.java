/** Recomputes all that a store derives from a tenant's records, and names what differs. */
@NullMarked
package dev.tagyard.engine.internal.files.check;

import org.jspecify.annotations.NullMarked;
