/** The contracts of the two ports: a test for each sentence of their Javadoc. */
@NullMarked
package dev.tagyard.contract.port;

import org.jspecify.annotations.NullMarked;
