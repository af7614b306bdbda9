/** Runs writes against a store without changing it. */
@NullMarked
package dev.tagyard.engine.internal.files.dryrun;

import org.jspecify.annotations.NullMarked;
