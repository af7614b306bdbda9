/** The caller's objects, which Tagyard knows only by type and id. */
@NullMarked
package dev.tagyard.domain.entity;

import org.jspecify.annotations.NullMarked;
