/** Importing, exporting, restoring, copying and checking, on the store under test. */
@NullMarked
package dev.tagyard.contract.engine.file;

import org.jspecify.annotations.NullMarked;
