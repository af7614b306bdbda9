/** Bounds the work that is in flight, and shares it out among tenants. */
@NullMarked
package dev.tagyard.app.load;

import org.jspecify.annotations.NullMarked;
