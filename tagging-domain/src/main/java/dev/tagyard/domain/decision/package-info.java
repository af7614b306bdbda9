/**
 * Every business decision, as code that does no I/O and reads no clock. A decision reads {@link
 * dev.tagyard.domain.decision.Records} through a {@link dev.tagyard.domain.decision.Draft}, and
 * either writes changes and events to that draft or throws a refusal.
 *
 * <p>This package is public only for the engine, and may change in any release.
 */
@NullMarked
package dev.tagyard.domain.decision;

import org.jspecify.annotations.NullMarked;
