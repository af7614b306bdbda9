/** Webhooks over HTTP: their routes, their signed deliveries, and the guard on where those go. */
@NullMarked
package dev.tagyard.app.webhook;

import org.jspecify.annotations.NullMarked;
