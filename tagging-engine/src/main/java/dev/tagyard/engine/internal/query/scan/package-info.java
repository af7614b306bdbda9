/**
 * A leapfrog merge over a store's ordered scans. It evaluates any condition in bounded memory, and
 * reads only as far as it is asked to.
 */
@NullMarked
package dev.tagyard.engine.internal.query.scan;

import org.jspecify.annotations.NullMarked;
