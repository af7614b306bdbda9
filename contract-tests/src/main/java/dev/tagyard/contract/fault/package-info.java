/**
 * Stores that misbehave: within the ports' rules, to test the engine, or against them, to test the
 * suite.
 */
@NullMarked
package dev.tagyard.contract.fault;

import org.jspecify.annotations.NullMarked;
