/** The lists and questions. Each is answered by the index if it can be, and else by a merge. */
@NullMarked
package dev.tagyard.engine.internal.query;

import org.jspecify.annotations.NullMarked;
