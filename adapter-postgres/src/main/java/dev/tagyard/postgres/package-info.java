/** Tagyard's store on PostgreSQL. Start from {@link dev.tagyard.postgres.PostgresStore}. */
@NullMarked
package dev.tagyard.postgres;

import org.jspecify.annotations.NullMarked;
