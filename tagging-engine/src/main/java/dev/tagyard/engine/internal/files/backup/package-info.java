/** Backs up, restores and copies whole tenants as streams of records. */
@NullMarked
package dev.tagyard.engine.internal.files.backup;

import org.jspecify.annotations.NullMarked;
