/** When a tagging starts and ends. */
@NullMarked
package dev.tagyard.domain.schedule;

import org.jspecify.annotations.NullMarked;
