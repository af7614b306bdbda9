/** Saved searches, on the domain alone. */
@NullMarked
package com.example.alerts;

import org.jspecify.annotations.NullMarked;
