/** A Quarkus service that tags its deals. */
@NullMarked
package com.example.quarkus;

import org.jspecify.annotations.NullMarked;
