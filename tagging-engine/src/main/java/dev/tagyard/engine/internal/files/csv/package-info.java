/** Imports and exports taggings as CSV. */
@NullMarked
package dev.tagyard.engine.internal.files.csv;

import org.jspecify.annotations.NullMarked;
