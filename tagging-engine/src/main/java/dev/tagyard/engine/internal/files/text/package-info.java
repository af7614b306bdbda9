/** Reads a file as lines of text, in bounded memory. */
@NullMarked
package dev.tagyard.engine.internal.files.text;

import org.jspecify.annotations.NullMarked;
