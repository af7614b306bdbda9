/**
 * The REST API's requests and replies. Each form is written and read in one class, which the server
 * and the client share. Requests are read strictly; replies may have fields that are not known. It
 * is public only for Tagyard's own modules.
 */
@NullMarked
package dev.tagyard.api.rest;

import org.jspecify.annotations.NullMarked;
