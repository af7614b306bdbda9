/** What operators see: metrics and logs. */
@NullMarked
package dev.tagyard.app.monitor;

import org.jspecify.annotations.NullMarked;
