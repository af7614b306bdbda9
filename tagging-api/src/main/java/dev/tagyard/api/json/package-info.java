/** The JSON forms, each written once for events, stored documents, backups and replies. */
@NullMarked
package dev.tagyard.api.json;

import org.jspecify.annotations.NullMarked;
