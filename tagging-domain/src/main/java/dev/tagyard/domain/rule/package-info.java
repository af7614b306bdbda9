/** Rules, which tag an entity from its state and its other tags. */
@NullMarked
package dev.tagyard.domain.rule;

import org.jspecify.annotations.NullMarked;
