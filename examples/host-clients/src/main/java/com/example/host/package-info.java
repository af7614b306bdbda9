/** The engine on clients that the host already has. */
@NullMarked
package com.example.host;

import org.jspecify.annotations.NullMarked;
