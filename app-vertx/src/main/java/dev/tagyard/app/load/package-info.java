/** Limits the work in flight, and divides it fairly among tenants. */
@NullMarked
package dev.tagyard.app.load;

import org.jspecify.annotations.NullMarked;
