/** Delivers events to webhooks and sinks, in order and at least once, and stores both. */
@NullMarked
package dev.tagyard.engine.internal.feed.delivery;

import org.jspecify.annotations.NullMarked;
