/**
 * The one conditional commit. {@link dev.tagyard.engine.internal.write.Writer} queues a tenant's
 * commands; a turn loads what they need, has the domain decide them, and commits them together.
 */
@NullMarked
package dev.tagyard.engine.internal.write;

import org.jspecify.annotations.NullMarked;
