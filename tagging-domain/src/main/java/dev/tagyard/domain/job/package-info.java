/** Background jobs, which run in bounded steps between other writes. */
@NullMarked
package dev.tagyard.domain.job;

import org.jspecify.annotations.NullMarked;
