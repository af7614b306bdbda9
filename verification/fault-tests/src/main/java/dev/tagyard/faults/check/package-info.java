/** Judges a history. The feed gives the order of events, and every answer must fit that order. */
@NullMarked
package dev.tagyard.faults.check;

import org.jspecify.annotations.NullMarked;
