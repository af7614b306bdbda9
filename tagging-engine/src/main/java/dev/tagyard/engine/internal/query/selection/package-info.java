/** What the merge over the store and the index are both asked, and how both answer. */
@NullMarked
package dev.tagyard.engine.internal.query.selection;

import org.jspecify.annotations.NullMarked;
