/** Values that every concept shares, and the one exception that says no. */
@NullMarked
package dev.tagyard.domain;

import org.jspecify.annotations.NullMarked;
