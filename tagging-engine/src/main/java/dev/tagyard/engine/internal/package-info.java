/** The engine's workings. Nothing in this package or below it is kept from release to release. */
@NullMarked
package dev.tagyard.engine.internal;

import org.jspecify.annotations.NullMarked;
