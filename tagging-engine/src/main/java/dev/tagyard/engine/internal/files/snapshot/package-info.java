/** Reads all of a tenant straight from its store, in bounded memory, on a thread that may block. */
@NullMarked
package dev.tagyard.engine.internal.files.snapshot;

import org.jspecify.annotations.NullMarked;
