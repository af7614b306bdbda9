package dev.tagyard.domain.rule;

/** The result of evaluating a condition: true, false, or the kind of failure. */
public enum Verdict {
  TRUE("the condition is true"),
  /** Also the result of a condition that needs a field that is missing or null. */
  FALSE("the condition is false"),
  TYPE_MISMATCH("the condition met a value of the wrong type"),
  /** A division by zero, an overflow, or text that is not the number or time it is read as. */
  INVALID_VALUE("the condition met a value that an operator or a function cannot use"),
  COST_LIMIT("the condition passed its cost limit"),
  /** An earlier release accepted the condition, and this one does not. */
  INVALID_RULE("the condition no longer compiles; correct the rule");

  private final String description;

  Verdict(String description) {
    this.description = description;
  }

  /** Whether the condition could not be evaluated, so that its rule leaves the tags as they are. */
  public boolean isFailure() {
    return this != TRUE && this != FALSE;
  }

  /** Fixed text, which is safe to show to a caller who may not read the state. */
  public String description() {
    return description;
  }
}
