/** Taggings, the operations that write them, and the per-entity summary derived from them. */
@NullMarked
package dev.tagyard.domain.tagging;

import org.jspecify.annotations.NullMarked;
