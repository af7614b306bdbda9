/** What a caller can do, embedded or over HTTP. Start from {@link dev.tagyard.api.TagyardApi}. */
@NullMarked
package dev.tagyard.api;

import org.jspecify.annotations.NullMarked;
