/** Signed deliveries over HTTP, and the guard on where they go. */
@NullMarked
package dev.tagyard.app.webhook;

import org.jspecify.annotations.NullMarked;
