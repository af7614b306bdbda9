/** Shared with the tests and the storage evaluation; not for embedders. */
@NullMarked
package dev.tagyard.dynamodb.internal;

import org.jspecify.annotations.NullMarked;
