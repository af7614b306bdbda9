/**
 * Answers each kind of question, from the in-memory index if it is ready and otherwise by merging
 * the store's scans.
 */
@NullMarked
package dev.tagyard.engine.internal.query;

import org.jspecify.annotations.NullMarked;
