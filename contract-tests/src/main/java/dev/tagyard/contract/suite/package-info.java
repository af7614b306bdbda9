/** The whole suite: as one interface for an adapter's tests, and as a call for programs. */
@NullMarked
package dev.tagyard.contract.suite;

import org.jspecify.annotations.NullMarked;
