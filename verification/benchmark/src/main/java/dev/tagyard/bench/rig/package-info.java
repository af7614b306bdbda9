/** The stores and the Tagyard processes under test. */
@NullMarked
package dev.tagyard.bench.rig;

import org.jspecify.annotations.NullMarked;
