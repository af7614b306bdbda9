/** Tagyard over HTTP. Start from {@link dev.tagyard.client.TagyardClient}. */
@NullMarked
package dev.tagyard.client;

import org.jspecify.annotations.NullMarked;
