/** A whole tenant as a stream of records: written to a file, restored from one, or copied. */
@NullMarked
package dev.tagyard.engine.internal.files.backup;

import org.jspecify.annotations.NullMarked;
