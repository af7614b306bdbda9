package dev.tagyard.contract.model.reference;

import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The conditions that the model knows, each in CEL and in Java. */
public enum When {
  BIG("state.amount >= 50", state -> state.get("amount") instanceof Integer n && n >= 50),
  QUOTED("state.stage == 'quoted'", state -> "quoted".equals(state.get("stage"))),
  OPEN(
      "state.stage != 'lost'",
      state -> state.containsKey("stage") && !"lost".equals(state.get("stage"))),
  UNPRICED("!has(state.amount)", state -> !state.containsKey("amount")),
  DEAR(
      "state.amount * 1.2 / 2 > 29.9",
      state -> state.get("amount") instanceof Integer n && n >= 50);

  private final String cel;

  @SuppressWarnings("ImmutableEnumChecker") // Each is a pure function.
  private final Predicate<Map<String, Object>> java;

  When(String cel, Predicate<Map<String, Object>> java) {
    this.cel = cel;
    this.java = java;
  }

  public String cel() {
    return cel;
  }

  /** A condition cannot be evaluated if it takes an amount that is text for a number. */
  static boolean fails(@Nullable String cel, Map<String, Object> state) {
    return (BIG.cel.equals(cel) || DEAR.cel.equals(cel)) && state.get("amount") instanceof String;
  }

  /** No condition always holds. */
  static boolean holds(@Nullable String cel, Map<String, Object> state) {
    return Stream.of(values())
        .filter(when -> when.cel.equals(cel))
        .allMatch(when -> when.java.test(state));
  }
}
