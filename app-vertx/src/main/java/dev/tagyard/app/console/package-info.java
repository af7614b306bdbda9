/** Serves the web console, whose files come from the {@code console} module. */
@NullMarked
package dev.tagyard.app.console;

import org.jspecify.annotations.NullMarked;
