/** Drops old events, jobs and receipts, and keeps histories in step with the log. */
@NullMarked
package dev.tagyard.engine.internal.background.retention;

import org.jspecify.annotations.NullMarked;
