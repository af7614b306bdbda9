/**
 * The tests that every store must pass. An adapter supplies a {@link
 * dev.tagyard.contract.StoreFactory}, and nothing else.
 */
@NullMarked
package dev.tagyard.contract;

import org.jspecify.annotations.NullMarked;
