/** Import and export over HTTP, streamed off the event loop. */
@NullMarked
package dev.tagyard.app.file;

import org.jspecify.annotations.NullMarked;
