package dev.tagyard.engine.internal.query.selection;

import static java.util.Comparator.comparing;

import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.engine.internal.query.text.Typeahead;
import dev.tagyard.port.Bound;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Collects one page of tags by count descending, then name, from tags offered in any order. */
public final class Ranking {
  /** A tag with its count. */
  public record Entry(Tag tag, long count) {}

  private record Rank(long count, String name, String id) {}

  private static final Comparator<Rank> ORDER =
      Comparator.comparingLong(Rank::count)
          .reversed()
          .thenComparing(Rank::name, Text::compare)
          .thenComparing(Rank::id);

  private final Predicate<Tag> admitted;
  private final int limit;
  private final @Nullable Bound from;
  private final @Nullable Rank after;
  private final TopN<Entry> top;
  private final Map<TagId, Long> deferred = new HashMap<>();

  /** Starts after {@code from}, which is a count, a name and an id. */
  public Ranking(Predicate<Tag> admitted, int limit, @Nullable Bound from) {
    this.admitted = admitted;
    this.limit = limit;
    this.from = from;
    this.after =
        from == null
            ? null
            : new Rank(
                Long.parseLong(from.parts().get(0)), from.parts().get(1), from.parts().get(2));
    this.top = new TopN<>(limit + 1, comparing(Ranking::rankOf, ORDER));
  }

  /** A ranking for the same page, with nothing in it. */
  public Ranking blank() {
    return new Ranking(admitted, limit, from);
  }

  /** Whether a tag whose count is at most this could still get onto the page. */
  public boolean hasRoomFor(long count) {
    Entry cutoff = top.cutoff();
    return cutoff == null || count >= cutoff.count();
  }

  /** The same, for a tag whose name is this or a later one. */
  public boolean hasRoomFor(long count, String name) {
    Entry cutoff = top.cutoff();
    return cutoff == null
        || count > cutoff.count()
        || (count == cutoff.count() && Text.compare(name, cutoff.tag().name().value()) <= 0);
  }

  public void offer(Tag tag, long count) {
    if (hasRoomFor(count, tag.name().value()) && admitted.test(tag)) {
      var entry = new Entry(tag, count);
      if (after == null || ORDER.compare(rankOf(entry), after) > 0) {
        top.offer(entry);
      }
    }
  }

  /** Offers a tag for a typeahead, unless it does not match. */
  public void offer(Tag tag, Typeahead.Match match, long entities) {
    if (match != Typeahead.Match.NONE) {
      offer(tag, match.score(entities));
    }
  }

  /** Records the count of a tag whose record is not loaded, to be offered once it has been read. */
  public void defer(TagId tag, long count) {
    if (after == null || count <= after.count()) {
      deferred.put(tag, count);
    }
  }

  /** The deferred tags, by count descending. */
  public List<Map.Entry<TagId, Long>> deferred() {
    return deferred.entrySet().stream()
        .sorted(Map.Entry.<TagId, Long>comparingByValue().reversed())
        .toList();
  }

  public Slice<Entry> slice() {
    return Slice.of(
        top.inOrder(),
        limit,
        entry -> {
          Rank rank = rankOf(entry);
          return List.of(Long.toString(rank.count()), rank.name(), rank.id());
        });
  }

  private static Rank rankOf(Entry entry) {
    return new Rank(entry.count(), entry.tag().name().value(), entry.tag().id().value());
  }
}
