/** Reads and trims the stored event logs, and detects gaps in them. */
@NullMarked
package dev.tagyard.engine.internal.support.log;

import org.jspecify.annotations.NullMarked;
