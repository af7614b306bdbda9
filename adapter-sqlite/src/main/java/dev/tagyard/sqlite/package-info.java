/** Tagyard's store on SQLite. {@link dev.tagyard.sqlite.SqliteStore} is the way in. */
@NullMarked
package dev.tagyard.sqlite;

import org.jspecify.annotations.NullMarked;
