/** Wires together the packages below, none of which is a supported API. */
@NullMarked
package dev.tagyard.engine.internal;

import org.jspecify.annotations.NullMarked;
