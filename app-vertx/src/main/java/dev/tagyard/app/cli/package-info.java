/** The command line. {@link dev.tagyard.app.cli.Main} lists the commands. */
@NullMarked
package dev.tagyard.app.cli;

import org.jspecify.annotations.NullMarked;
