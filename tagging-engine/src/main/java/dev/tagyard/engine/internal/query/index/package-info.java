/**
 * Bitmaps of the tenants that are being searched, built from the store and advanced by the log.
 * {@link dev.tagyard.engine.internal.query.index.Indexes} is the way in.
 */
@NullMarked
package dev.tagyard.engine.internal.query.index;

import org.jspecify.annotations.NullMarked;
