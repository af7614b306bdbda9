/** Asks the same questions of Tagyard and of SQL, and compares the answers. */
@NullMarked
package dev.tagyard.bench.question;

import org.jspecify.annotations.NullMarked;
