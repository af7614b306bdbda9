/**
 * What all routes share: their declaration, request parsing and replies. Start from {@link
 * dev.tagyard.app.http.Route}.
 */
@NullMarked
package dev.tagyard.app.http;

import org.jspecify.annotations.NullMarked;
