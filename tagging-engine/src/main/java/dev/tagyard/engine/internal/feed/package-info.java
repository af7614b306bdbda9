/** Serves the event log as pages, long polls, subscriptions and webhook deliveries. */
@NullMarked
package dev.tagyard.engine.internal.feed;

import org.jspecify.annotations.NullMarked;
