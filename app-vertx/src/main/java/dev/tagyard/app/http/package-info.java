/**
 * What every route shares: how it is declared, how its request is read, and how it is answered.
 * Start from {@link dev.tagyard.app.http.Route}.
 */
@NullMarked
package dev.tagyard.app.http;

import org.jspecify.annotations.NullMarked;
