/** Tags and settings, cached by the version that the head gives them, so never stale. */
@NullMarked
package dev.tagyard.engine.internal.catalog;

import org.jspecify.annotations.NullMarked;
