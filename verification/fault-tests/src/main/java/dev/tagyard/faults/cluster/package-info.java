/** The processes of a run, and the ways to harm them. */
@NullMarked
package dev.tagyard.faults.cluster;

import org.jspecify.annotations.NullMarked;
