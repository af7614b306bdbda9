/** What clients asked and were told, and what the store held afterwards. */
@NullMarked
package dev.tagyard.faults.history;

import org.jspecify.annotations.NullMarked;
