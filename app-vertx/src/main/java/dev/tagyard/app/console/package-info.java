/** Serves the web console, whose sources are this package's resources. */
@NullMarked
package dev.tagyard.app.console;

import org.jspecify.annotations.NullMarked;
