/**
 * The reference model: what Tagyard promises, written a second time over plain collections, with no
 * thought for speed. It shares the domain's value types, and none of its decisions.
 */
@NullMarked
package dev.tagyard.contract.model.reference;

import org.jspecify.annotations.NullMarked;
