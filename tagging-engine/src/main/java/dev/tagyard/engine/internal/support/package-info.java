/** Small parts that every other package uses: time, ids, documents, hints and paging. */
@NullMarked
package dev.tagyard.engine.internal.support;

import org.jspecify.annotations.NullMarked;
