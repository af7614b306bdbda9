/** The feed as server-sent events. */
@NullMarked
package dev.tagyard.app.stream;

import org.jspecify.annotations.NullMarked;
