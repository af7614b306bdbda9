/**
 * Every business decision. Each reads {@link dev.tagyard.domain.decision.Records} through a {@link
 * dev.tagyard.domain.decision.Draft}, and either writes changes and events to that draft or throws
 * a refusal. None does I/O or reads a clock.
 */
@NullMarked
package dev.tagyard.domain.decision;

import org.jspecify.annotations.NullMarked;
