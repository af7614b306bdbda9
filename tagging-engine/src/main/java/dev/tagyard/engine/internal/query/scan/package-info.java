/** Evaluates any condition in bounded memory by a leapfrog merge over the store's ordered scans. */
@NullMarked
package dev.tagyard.engine.internal.query.scan;

import org.jspecify.annotations.NullMarked;
