/** A Spring Boot service that tags its deals. */
@NullMarked
package com.example.spring;

import org.jspecify.annotations.NullMarked;
