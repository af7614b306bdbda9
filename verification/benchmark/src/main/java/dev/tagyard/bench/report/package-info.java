/** Tables, goals and the chart. */
@NullMarked
package dev.tagyard.bench.report;

import org.jspecify.annotations.NullMarked;
