/** What every part of one running engine shares. */
@NullMarked
package dev.tagyard.engine.internal.support;

import org.jspecify.annotations.NullMarked;
