/** A generated car dealership, for {@code tagyard serve --demo}. */
@NullMarked
package dev.tagyard.app.demo;

import org.jspecify.annotations.NullMarked;
