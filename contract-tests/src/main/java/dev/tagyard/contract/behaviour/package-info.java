/** The plain cases of what callers are promised, a few calls each, through an engine. */
@NullMarked
package dev.tagyard.contract.behaviour;

import org.jspecify.annotations.NullMarked;
