/** Reads the log for pages, long polls, followers and subscribers, and trims it. */
@NullMarked
package dev.tagyard.engine.internal.feed;

import org.jspecify.annotations.NullMarked;
