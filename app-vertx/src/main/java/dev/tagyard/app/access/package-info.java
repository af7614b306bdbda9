/** Who a caller is: API keys, JSON Web Tokens, and what browsers may do. */
@NullMarked
package dev.tagyard.app.access;

import org.jspecify.annotations.NullMarked;
