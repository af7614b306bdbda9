package dev.tagyard.domain.search;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagName;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Picks tags out by their names or their group. */
public sealed interface TagPattern {
  /** {@code *}. */
  TagPattern ANY = new Wildcard(List.of("", ""));

  boolean fits(Tag tag);

  /** A pattern that looks only at a tag's names. */
  sealed interface OfNames extends TagPattern {
    boolean fits(String name);

    /** What every name that fits starts with. */
    String prefix();

    boolean includesAliases();

    @Override
    default boolean fits(Tag tag) {
      return fits(tag.name().value())
          || (includesAliases()
              && !tag.aliases().isEmpty()
              && tag.aliases().stream().anyMatch(alias -> fits(alias.value())));
    }
  }

  /**
   * Tags with a name or an alias that has these texts in order, and any text between them.
   *
   * @param texts normalised; the first starts the name and the last ends it, so those may be empty
   */
  record Wildcard(List<String> texts) implements OfNames {
    public Wildcard {
      texts = List.copyOf(texts);
    }

    /** Reads a word that holds a {@code *}. */
    static Wildcard parse(String word) {
      Text.requireLine(
          "the wildcard",
          Text.requireAtMost("the wildcard", word, TagName.MAX_BYTES, Code.INVALID_REQUEST));
      return new Wildcard(Stream.of(word.split("\\*+", -1)).map(TagName::normalize).toList());
    }

    @Override
    public boolean fits(String name) {
      if (!name.startsWith(prefix())) {
        return false;
      }
      int from = prefix().length();
      for (int i = 1; i < texts.size() - 1; i++) {
        int found = name.indexOf(texts.get(i), from);
        if (found < 0) {
          return false;
        }
        from = found + texts.get(i).length();
      }
      String suffix = texts.get(texts.size() - 1);
      return name.length() - suffix.length() >= from && name.endsWith(suffix);
    }

    @Override
    public String prefix() {
      return texts.get(0);
    }

    @Override
    public boolean includesAliases() {
      return true;
    }
  }

  /** Tags with this key, whose value is of the bound's kind and compares so with it. */
  record Comparison(String key, Operator operator, OrderedValue bound) implements OfNames {
    @Override
    public boolean fits(String name) {
      return hasKey(name) && accepts(name.substring(key.length() + 1));
    }

    @Override
    public boolean fits(Tag tag) {
      return hasKey(tag.name().value()) && accepts(Objects.requireNonNull(tag.value()));
    }

    /** Whether a name with this key leaves its {@linkplain Tag#value value} open. */
    public boolean needsLabel(TagName name) {
      return name.value().startsWith("-", key.length() + 1);
    }

    private boolean hasKey(String name) {
      return name.startsWith(key) && name.startsWith(":", key.length());
    }

    private boolean accepts(String text) {
      return OrderedValue.parse(text)
          .filter(value -> value.isDate() == bound.isDate())
          .filter(value -> operator.accepts(value.number().compareTo(bound.number())))
          .isPresent();
    }

    @Override
    public String prefix() {
      return key + ':';
    }

    @Override
    public boolean includesAliases() {
      return false;
    }
  }

  /** The tags of the group whose {@link Tag#groupKey} this is. */
  record InGroup(String groupKey) implements TagPattern {
    static InGroup parse(String spelling) {
      Text.requireAtMost("group", spelling, TagName.MAX_BYTES, Code.INVALID_REQUEST);
      return new InGroup(
          Text.requireLine(
              "group",
              Text.requireAtMost(
                  "group", TagName.normalize(spelling), TagName.MAX_BYTES, Code.INVALID_REQUEST)));
    }

    @Override
    public boolean fits(Tag tag) {
      return groupKey.equals(tag.groupKey());
    }
  }

  /** How a value must compare with a bound. */
  enum Operator {
    AT_MOST("<="),
    AT_LEAST(">="),
    BELOW("<"),
    ABOVE(">");

    private final String symbol;

    Operator(String symbol) {
      this.symbol = symbol;
    }

    public String symbol() {
      return symbol;
    }

    boolean accepts(int comparison) {
      return switch (this) {
        case AT_MOST -> comparison <= 0;
        case AT_LEAST -> comparison >= 0;
        case BELOW -> comparison < 0;
        case ABOVE -> comparison > 0;
      };
    }
  }
}
