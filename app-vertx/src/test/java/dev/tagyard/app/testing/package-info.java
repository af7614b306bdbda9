/** What the app's tests share. Start from {@link dev.tagyard.app.testing.TestServer}. */
@NullMarked
package dev.tagyard.app.testing;

import org.jspecify.annotations.NullMarked;
