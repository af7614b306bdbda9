/** Metrics and logging. */
@NullMarked
package dev.tagyard.app.monitor;

import org.jspecify.annotations.NullMarked;
