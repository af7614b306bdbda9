/** The seeded data, and the questions asked of it. */
@NullMarked
package dev.tagyard.bench.data;

import org.jspecify.annotations.NullMarked;
