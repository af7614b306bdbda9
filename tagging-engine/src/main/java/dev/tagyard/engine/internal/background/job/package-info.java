/**
 * Long work. A job is a document, and each of its steps can be repeated without harm, so any node
 * can finish what another began.
 */
@NullMarked
package dev.tagyard.engine.internal.background.job;

import org.jspecify.annotations.NullMarked;
