/** Authentication by API key or JSON Web Token, and the policy for browsers' origins. */
@NullMarked
package dev.tagyard.app.access;

import org.jspecify.annotations.NullMarked;
