/** Who tagged what, and what that adds up to on an entity. */
@NullMarked
package dev.tagyard.domain.tagging;

import org.jspecify.annotations.NullMarked;
