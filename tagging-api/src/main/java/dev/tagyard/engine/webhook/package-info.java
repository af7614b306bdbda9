/** Webhooks as callers see them, and the sender that carries their events. */
@NullMarked
package dev.tagyard.engine.webhook;

import org.jspecify.annotations.NullMarked;
