/** What happened: every change is an event, stored in the same commit. */
@NullMarked
package dev.tagyard.domain.event;

import org.jspecify.annotations.NullMarked;
