/** A seeded run of real servers under load and faults, and its report. */
@NullMarked
package dev.tagyard.faults;

import org.jspecify.annotations.NullMarked;
