/** The filters and results that the store's scans and the in-memory index have in common. */
@NullMarked
package dev.tagyard.engine.internal.query.selection;

import org.jspecify.annotations.NullMarked;
