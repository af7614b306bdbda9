/** Where every read begins: at the head, with what is due settled. */
@NullMarked
package dev.tagyard.engine.internal.write.settle;

import org.jspecify.annotations.NullMarked;
