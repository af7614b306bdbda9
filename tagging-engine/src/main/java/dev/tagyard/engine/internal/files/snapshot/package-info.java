/** Reads a consistent snapshot of a whole tenant into a temporary file, in bounded memory. */
@NullMarked
package dev.tagyard.engine.internal.files.snapshot;

import org.jspecify.annotations.NullMarked;
