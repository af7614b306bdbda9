/** Events, which record every change and are stored in the same commit. */
@NullMarked
package dev.tagyard.domain.event;

import org.jspecify.annotations.NullMarked;
