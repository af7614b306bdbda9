/** The OpenAPI document, and the page that shows it. */
@NullMarked
package dev.tagyard.app.docs;

import org.jspecify.annotations.NullMarked;
