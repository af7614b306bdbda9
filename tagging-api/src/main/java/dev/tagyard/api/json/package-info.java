/**
 * JSON reading and writing, and the forms that events, stored documents, backups and replies share.
 * It is public only for Tagyard's own modules.
 */
@NullMarked
package dev.tagyard.api.json;

import org.jspecify.annotations.NullMarked;
