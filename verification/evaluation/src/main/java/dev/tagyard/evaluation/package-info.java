/** The storage evaluation: the contracts and one workload on any set of stores, and a report. */
@NullMarked
package dev.tagyard.evaluation;

import org.jspecify.annotations.NullMarked;
