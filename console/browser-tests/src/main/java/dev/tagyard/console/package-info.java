/** The web console, used as a person would: in a real browser, against a real server. */
@NullMarked
package dev.tagyard.console;

import org.jspecify.annotations.NullMarked;
