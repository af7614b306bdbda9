/**
 * Puts the store, the engine and the server together. Start from {@link
 * dev.tagyard.app.wiring.App}.
 */
@NullMarked
package dev.tagyard.app.wiring;

import org.jspecify.annotations.NullMarked;
