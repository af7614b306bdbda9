/** Taggings as CSV: reading files as people save them, importing their rows, and writing them. */
@NullMarked
package dev.tagyard.engine.internal.files.csv;

import org.jspecify.annotations.NullMarked;
