/** Queues each tenant's commands, has the domain decide them, and commits them in batches. */
@NullMarked
package dev.tagyard.engine.internal.write;

import org.jspecify.annotations.NullMarked;
