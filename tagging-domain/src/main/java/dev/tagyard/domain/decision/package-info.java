/**
 * Every business decision. Each reads {@link dev.tagyard.domain.decision.Records} through a {@link
 * dev.tagyard.domain.decision.Draft}, and either writes changes and events to that draft or throws
 * a refusal. None does I/O or reads a clock.
 *
 * <p>It is public for the engine alone, and is not kept from release to release.
 */
@NullMarked
package dev.tagyard.domain.decision;

import org.jspecify.annotations.NullMarked;
