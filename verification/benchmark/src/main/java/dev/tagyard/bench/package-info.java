/** The benchmark's command line. {@code docs/performance.md} has the method. */
@NullMarked
package dev.tagyard.bench;

import org.jspecify.annotations.NullMarked;
