/** Counting what a call costs, in ways that do not depend on the machine's speed. */
@NullMarked
package dev.tagyard.contract.cost;

import org.jspecify.annotations.NullMarked;
