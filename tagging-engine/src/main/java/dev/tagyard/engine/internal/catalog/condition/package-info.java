/** Compiles and evaluates rules' conditions, which are written in CEL. */
@NullMarked
package dev.tagyard.engine.internal.catalog.condition;

import org.jspecify.annotations.NullMarked;
