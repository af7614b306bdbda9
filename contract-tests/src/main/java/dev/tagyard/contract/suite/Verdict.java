package dev.tagyard.contract.suite;

import java.util.Optional;

/**
 * How one test of a contract went.
 *
 * @param contract the simple name of the interface that declares it
 * @param failure empty if it passed
 */
public record Verdict(String contract, String test, Optional<Throwable> failure) {
  public boolean passed() {
    return failure.isEmpty();
  }
}
