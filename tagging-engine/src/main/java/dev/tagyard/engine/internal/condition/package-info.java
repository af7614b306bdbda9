/** Rules' conditions, in CEL. */
@NullMarked
package dev.tagyard.engine.internal.condition;

import org.jspecify.annotations.NullMarked;
