/** Imports, exports, backs up, copies and checks tenants, on threads that may block. */
@NullMarked
package dev.tagyard.engine.internal.files;

import org.jspecify.annotations.NullMarked;
