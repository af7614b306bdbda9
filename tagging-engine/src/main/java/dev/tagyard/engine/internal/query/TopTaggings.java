package dev.tagyard.engine.internal.query;

import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.internal.query.selection.TopN;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the first taggings of named entities in an order that no scan provides, and counts them
 * all.
 */
final class TopTaggings implements TaggingsOfEntities.Visitor {
  /** Extra records to keep, to stand in for those that overlapping writes remove. */
  private static final int SPARE = 200;

  private final Function<List<TaggingKey>, CompletableFuture<List<Tagging>>> records;
  private final Predicate<Tagging> listed;
  private final Predicate<Tagging> onPage;
  private final Comparator<Tagging> order;
  private final int wanted;
  private final TopN<Tagging> first;
  private final Set<TaggingKey> listedInGroup = new HashSet<>();
  private TopN<Tagging> firstInGroup;
  private long total;
  private boolean exact = true;

  /**
   * Counts those that are {@code listed}, and keeps {@code wanted} of them that are {@code onPage}.
   */
  TopTaggings(
      Function<List<TaggingKey>, CompletableFuture<List<Tagging>>> records,
      Predicate<Tagging> listed,
      Predicate<Tagging> onPage,
      Comparator<Tagging> order,
      int wanted) {
    this.records = records;
    this.listed = listed;
    this.onPage = onPage;
    this.order = order;
    this.wanted = wanted;
    this.first = new TopN<>(wanted, order);
    this.firstInGroup = new TopN<>(wanted + SPARE, order);
  }

  @Override
  public CompletableFuture<Void> add(List<TaggingKey> keys) {
    return records
        .apply(keys)
        .thenAccept(
            found -> {
              for (Tagging tagging : found) {
                if (listed.test(tagging)
                    && listedInGroup.add(tagging.key())
                    && onPage.test(tagging)) {
                  firstInGroup.offer(tagging);
                }
              }
            });
  }

  @Override
  public void correct(Map<TaggingKey, Optional<Tagging>> changes) {
    List<Tagging> written =
        changes.values().stream().flatMap(Optional::stream).filter(listed).toList();
    List<Tagging> candidates =
        Stream.concat(
                firstInGroup.inOrder().stream().filter(each -> !changes.containsKey(each.key())),
                written.stream().filter(onPage))
            .toList();
    Tagging cutoff = firstInGroup.cutoff();
    exact &=
        cutoff == null
            || candidates.stream().filter(each -> order.compare(each, cutoff) <= 0).count()
                >= wanted;
    candidates.forEach(first::offer);
    listedInGroup.removeAll(changes.keySet());
    total += listedInGroup.size() + written.size();
    listedInGroup.clear();
    firstInGroup = new TopN<>(wanted + SPARE, order);
  }

  /**
   * False if concurrent writes removed more than the spare records, so the read must be repeated.
   */
  boolean isExact() {
    return exact;
  }

  List<Tagging> inOrder() {
    return first.inOrder();
  }

  long total() {
    return total;
  }
}
