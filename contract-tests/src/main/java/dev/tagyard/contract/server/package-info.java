/** Finds or starts the real servers that tests and benchmarks run against. */
@NullMarked
package dev.tagyard.contract.server;

import org.jspecify.annotations.NullMarked;
