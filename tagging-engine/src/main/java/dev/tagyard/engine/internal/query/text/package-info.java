/** Compares names the way people type them, for typeahead and look-alikes. */
@NullMarked
package dev.tagyard.engine.internal.query.text;

import org.jspecify.annotations.NullMarked;
