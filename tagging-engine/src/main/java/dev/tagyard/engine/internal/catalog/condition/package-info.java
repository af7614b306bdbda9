/** Rules' conditions, in CEL. */
@NullMarked
package dev.tagyard.engine.internal.catalog.condition;

import org.jspecify.annotations.NullMarked;
