/**
 * What a store must do for Tagyard: {@link dev.tagyard.port.TagRepository} and {@link
 * dev.tagyard.port.EventPublisher}. Their Javadoc is the contract, and {@code contract-tests}
 * checks it.
 */
@NullMarked
package dev.tagyard.port;

import org.jspecify.annotations.NullMarked;
