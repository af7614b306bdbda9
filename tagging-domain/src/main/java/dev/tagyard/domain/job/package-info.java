/** Long work, which goes on in bounded steps beside other writes. */
@NullMarked
package dev.tagyard.domain.job;

import org.jspecify.annotations.NullMarked;
