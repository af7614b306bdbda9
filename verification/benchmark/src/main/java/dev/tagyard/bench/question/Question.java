package dev.tagyard.bench.question;

import dev.tagyard.bench.data.Dataset;
import dev.tagyard.bench.data.Filter;
import dev.tagyard.bench.rig.Settings;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * One question, whose answer is a list of lines.
 *
 * @param skipped how many matches come before the page
 * @param afterId the id that the page follows, and that the {@link Churn}'s entities follow
 */
public record Question(Kind kind, Filter filter, int skipped, int afterId) {
  public static final int LIMIT = 20;

  /** What is asked about the filter's entities. */
  public enum Kind {
    COUNT,
    FACETS,
    FIRST_PAGE,
    LATER_PAGE
  }

  /** Every question of the goals. The later page is the 1,000th, at full scale. */
  public static List<Question> all(Dataset data, Settings settings) {
    int laterPage = Math.max(2, settings.scaled(1000));
    int middle = Dataset.id(data.entities() / 2);
    return Stream.of(
            Filter.COMPOUND.stream().map(filter -> new Question(Kind.COUNT, filter, 0, middle)),
            Stream.of(Filter.A, Filter.A_AND_B)
                .map(filter -> new Question(Kind.FACETS, filter, 0, middle)),
            Filter.COMPOUND.stream().map(Question::firstPage),
            Filter.COMPOUND.stream().map(filter -> page(data, filter, laterPage)))
        .flatMap(questions -> questions)
        .toList();
  }

  public static Question firstPage(Filter filter) {
    return new Question(Kind.FIRST_PAGE, filter, 0, Dataset.id(-1));
  }

  /**
   * Whether little of its time is the search's own, so that the {@link Floor} is a fair measure.
   */
  public boolean isShort() {
    return kind == Kind.COUNT || kind == Kind.FIRST_PAGE;
  }

  private static Question page(Dataset data, Filter filter, int number) {
    int skipped = (number - 1) * LIMIT;
    int last = filter.matches(data).skip(skipped - 1).findFirst().orElseThrow();
    return new Question(Kind.LATER_PAGE, filter, skipped, Dataset.id(last));
  }

  @Override
  public String toString() {
    return switch (kind) {
          case COUNT -> "count";
          case FACETS -> "top " + LIMIT + " facets";
          case FIRST_PAGE -> "first page";
          case LATER_PAGE -> String.format(Locale.ROOT, "page %,d", skipped / LIMIT + 1);
        }
        + " of "
        + filter;
  }
}
