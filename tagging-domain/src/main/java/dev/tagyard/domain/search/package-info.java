/** Questions and their answers: conditions on tags, the syntax for them, and what is asked. */
@NullMarked
package dev.tagyard.domain.search;

import org.jspecify.annotations.NullMarked;
