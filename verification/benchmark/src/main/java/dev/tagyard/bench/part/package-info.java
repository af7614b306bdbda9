/** The parts of the benchmark, which can each run alone. */
@NullMarked
package dev.tagyard.bench.part;

import org.jspecify.annotations.NullMarked;
