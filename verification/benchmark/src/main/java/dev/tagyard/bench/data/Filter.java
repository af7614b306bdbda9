package dev.tagyard.bench.data;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A condition on A, B and C, the three commonest tags. */
public enum Filter {
  A("A"),
  A_AND_B("A AND B"),
  A_OR_B_OR_C("A OR B OR C"),
  A_NOT_B("A AND NOT B");

  /** The conditions that are counted and listed. */
  public static final List<Filter> COMPOUND = List.of(A_AND_B, A_OR_B_OR_C, A_NOT_B);

  private final String label;

  Filter(String label) {
    this.label = label;
  }

  /** Tags that make an entity match. */
  public List<Integer> satisfyingTags() {
    return switch (this) {
      case A, A_AND_B -> List.of(0, 1);
      case A_OR_B_OR_C -> List.of(2);
      case A_NOT_B -> List.of(0);
    };
  }

  /** In Tagyard's query language. */
  public String query() {
    return Pattern.compile("\\b[ABC]\\b")
        .matcher(label)
        .replaceAll(letter -> Dataset.name(letter.group().charAt(0) - 'A'));
  }

  /** The entities that match, in order. */
  public IntStream matches(Dataset data) {
    return IntStream.range(0, data.entities())
        .filter(entity -> holds(data.has(entity, 0), data.has(entity, 1), data.has(entity, 2)));
  }

  private boolean holds(boolean a, boolean b, boolean c) {
    return switch (this) {
      case A -> a;
      case A_AND_B -> a && b;
      case A_OR_B_OR_C -> a || b || c;
      case A_NOT_B -> a && !b;
    };
  }

  @Override
  public String toString() {
    return label;
  }
}
