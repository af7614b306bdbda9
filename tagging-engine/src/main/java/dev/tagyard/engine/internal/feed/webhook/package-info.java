/** Stores webhooks, and sees each event to them: in order, at least once, from any node. */
@NullMarked
package dev.tagyard.engine.internal.feed.webhook;

import org.jspecify.annotations.NullMarked;
