/**
 * The in-memory bitmap index of each tenant that is being searched, built from the store and kept
 * up to date from the log.
 */
@NullMarked
package dev.tagyard.engine.internal.query.index;

import org.jspecify.annotations.NullMarked;
