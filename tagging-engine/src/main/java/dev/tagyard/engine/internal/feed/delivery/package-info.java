/** Stores webhooks and delivers events to them, in order and at least once. */
@NullMarked
package dev.tagyard.engine.internal.feed.delivery;

import org.jspecify.annotations.NullMarked;
