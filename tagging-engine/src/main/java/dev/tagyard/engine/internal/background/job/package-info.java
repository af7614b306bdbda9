/** Runs long jobs in repeatable steps, so that any node can finish what another began. */
@NullMarked
package dev.tagyard.engine.internal.background.job;

import org.jspecify.annotations.NullMarked;
