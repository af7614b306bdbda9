package dev.tagyard.bench.question;

import dev.tagyard.bench.data.Dataset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works the answers out from the data itself, where SQL would take too long. */
public final class DatasetSubject implements Subject {
  private final Dataset data;

  /** Only the {@link Churn} adds entities, so each of these matches the question in hand. */
  private final Map<Integer, List<Integer>> added = new HashMap<>();

  public DatasetSubject(Dataset data) {
    this.data = data;
  }

  @Override
  public Supplier<List<String>> prepare(Question question) {
    int[] matches = question.filter().matches(data).toArray();
    return switch (question.kind()) {
      case COUNT -> () -> List.of(Integer.toString(matches.length + added.size()));
      case FACETS -> () -> facets(matches);
      case FIRST_PAGE, LATER_PAGE -> () -> page(matches, question.afterId());
    };
  }

  @Override
  public void add(int entityId, List<Integer> tags) {
    added.put(entityId, tags);
  }

  @Override
  public void delete(int entityId) {
    added.remove(entityId);
  }

  private List<String> facets(int[] matches) {
    int[] counts = new int[Dataset.TAGS];
    Arrays.stream(matches).flatMap(data::tagsOf).forEach(tag -> counts[tag]++);
    added.values().forEach(tags -> tags.forEach(tag -> counts[tag]++));
    return IntStream.range(0, counts.length)
        .boxed()
        .sorted(Comparator.comparingInt(tag -> -counts[tag]))
        .limit(Question.LIMIT)
        .map(tag -> Dataset.name(tag) + " " + counts[tag])
        .toList();
  }

  private List<String> page(int[] matches, int afterId) {
    Stream<Integer> imported =
        Arrays.stream(matches)
            .map(Dataset::id)
            .filter(id -> id > afterId)
            .limit(Question.LIMIT)
            .boxed();
    return Stream.concat(imported, added.keySet().stream())
        .sorted()
        .limit(Question.LIMIT)
        .map(String::valueOf)
        .toList();
  }
}
