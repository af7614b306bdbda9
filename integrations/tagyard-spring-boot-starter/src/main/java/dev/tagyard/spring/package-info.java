/** Spring Boot's auto-configuration of a {@link dev.tagyard.api.TagyardApi}. */
@NullMarked
package dev.tagyard.spring;

import org.jspecify.annotations.NullMarked;
