/** What callers see of an engine on the store under test, and the fixture that starts one. */
@NullMarked
package dev.tagyard.contract.engine;

import org.jspecify.annotations.NullMarked;
