/**
 * Values that the whole domain shares, and {@link dev.tagyard.domain.Refusal}, its one exception.
 */
@NullMarked
package dev.tagyard.domain;

import org.jspecify.annotations.NullMarked;
