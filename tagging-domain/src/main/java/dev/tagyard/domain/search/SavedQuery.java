package dev.tagyard.domain.search;

import dev.tagyard.domain.Internal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A query whose tags can be named another way, so that it follows them when they are renamed. The
 * rest of it stays as it was typed.
 *
 * @param <T> how it names a tag
 * @param around the text before each tag, and after the last
 */
public record SavedQuery<T>(List<String> around, List<T> tags) {
  @Internal
  public SavedQuery {
    around = List.copyOf(around);
    tags = List.copyOf(tags);
  }

  /** Takes a query as {@link Condition#parse} reads it. */
  public static SavedQuery<String> parse(String query) {
    var parser = new QueryParser(query);
    parser.parse();
    List<String> around = new ArrayList<>();
    int index = 0;
    int position = 0;
    for (Token name : parser.names()) {
      int start = query.offsetByCodePoints(index, name.position() - position);
      around.add(query.substring(index, start));
      index = query.offsetByCodePoints(start, name.end() - name.position());
      position = name.end();
    }
    around.add(query.substring(index));
    return new SavedQuery<>(around, parser.names().stream().map(Token::text).toList());
  }

  public <R> SavedQuery<R> map(Function<T, R> naming) {
    return new SavedQuery<>(around, tags.stream().map(naming).toList());
  }

  public Condition condition() {
    return Condition.parse(toString());
  }

  /** The query. */
  @Override
  public String toString() {
    var text = new StringBuilder(around.get(0));
    for (int i = 0; i < tags.size(); i++) {
      String name = String.valueOf(tags.get(i));
      String after = around.get(i + 1);
      boolean touchesKeyword =
          (!text.isEmpty() && Character.isLetter(text.charAt(text.length() - 1)))
              || (!after.isEmpty() && Character.isLetter(after.charAt(0)));
      text.append(touchesKeyword ? QueryText.quoted(name) : QueryText.name(name)).append(after);
    }
    return text.toString();
  }
}
