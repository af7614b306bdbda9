/** A lean HTTP client, and ways to time and repeat calls. */
@NullMarked
package dev.tagyard.bench.load;

import org.jspecify.annotations.NullMarked;
