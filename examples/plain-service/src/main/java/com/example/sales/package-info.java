/** The engine in a service that has no framework. */
@NullMarked
package com.example.sales;

import org.jspecify.annotations.NullMarked;
