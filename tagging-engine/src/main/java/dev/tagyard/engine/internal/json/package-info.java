/** The JSON forms, each written once for events, stored documents, backups and replies. */
@NullMarked
package dev.tagyard.engine.internal.json;

import org.jspecify.annotations.NullMarked;
