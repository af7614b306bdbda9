/** Seeded random histories, run against the reference model and against engines on a store. */
@NullMarked
package dev.tagyard.contract.model;

import org.jspecify.annotations.NullMarked;
