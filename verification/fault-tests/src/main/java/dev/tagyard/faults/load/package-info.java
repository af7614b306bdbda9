/** The clients, jobs and webhooks that keep a cluster busy, all over HTTP. */
@NullMarked
package dev.tagyard.faults.load;

import org.jspecify.annotations.NullMarked;
