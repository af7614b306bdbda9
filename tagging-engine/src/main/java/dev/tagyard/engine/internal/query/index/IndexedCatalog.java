package dev.tagyard.engine.internal.query.index;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.search.TagPattern;
import dev.tagyard.engine.internal.query.selection.Ranking;
import dev.tagyard.engine.internal.query.selection.TagDirectory;
import dev.tagyard.engine.internal.query.text.Typeahead;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The questions about a tenant's own tags that its index can answer. Their records are abridged.
 */
public final class IndexedCatalog implements TagDirectory {
  /** For all the patterns of a question together. */
  private static final long MAX_TAGS_TESTED = 5_000_000;

  private final TagTable tags;
  private long tested;

  IndexedCatalog(TagTable tags) {
    this.tags = tags;
  }

  @Override
  public CompletableFuture<List<TagId>> childrenOf(Collection<TagId> parents) {
    List<TagId> children = new ArrayList<>();
    parents.forEach(parent -> children.addAll(tags.childrenOf(parent)));
    return completedFuture(children);
  }

  @Override
  public CompletableFuture<List<TagId>> fitting(TagPattern pattern) {
    if (!(pattern instanceof TagPattern.OfNames names)) {
      return completedFuture(List.copyOf(tags.inGroup(((TagPattern.InGroup) pattern).groupKey())));
    }
    List<TagId> found = new ArrayList<>();
    if (names.prefix().isEmpty()) {
      tags.forEachRecord((record, tag) -> test(pattern, record, found));
    } else {
      tags.visit(
          names.prefix(),
          (size, name) -> true,
          tag -> {
            test(pattern, tag.record(), found);
            return true;
          });
    }
    return completedFuture(found);
  }

  /** Visits every tag, with the number of entities that have it. */
  public void forEach(ObjLongConsumer<Tag> visitor) {
    tags.forEachRecord((record, tag) -> visitor.accept(record, tag.size()));
  }

  /** Offers the tags, used or not, that have a name with this prefix. */
  public void rank(String prefix, Ranking ranking) {
    tags.visit(
        prefix,
        ranking::hasRoomFor,
        tag -> {
          Tag record = tag.record();
          if (record != null) {
            ranking.offer(record, tag.size());
          }
          return true;
        });
  }

  /** Offers the tags that match what was typed, each with its {@link Typeahead.Match#score}. */
  public void rank(Typeahead typeahead, Ranking ranking) {
    var matched = new BitSet();
    WordIndex.Visitor visitor =
        (number, atBest) -> {
          IndexedTag tag = tags.find(number);
          if (tag != null && !matched.get(number) && ranking.hasRoomFor(atBest.score(tag.size()))) {
            Tag record = tag.record();
            if (record != null
                && ranking.hasRoomFor(atBest.score(tag.size()), record.name().value())) {
              matched.set(number);
              ranking.offer(record, typeahead.match(record), tag.size());
            }
          }
        };
    tags.words().visitStarts(typeahead.typed(), visitor);
    if (typeahead.forgivesTypo()
        && ranking.hasRoomFor(Typeahead.Match.TYPO.score(Integer.MAX_VALUE))) {
      tags.words().visitTypos(typeahead.typed(), visitor);
    }
  }

  private void test(TagPattern pattern, @Nullable Tag record, List<TagId> found) {
    if (++tested > MAX_TAGS_TESTED) {
      throw Code.TOO_LARGE.refusal(
          "the condition's wildcards and comparisons must be tried on more than %d tags; use fewer, or start them with more text",
          MAX_TAGS_TESTED);
    }
    if (record != null && pattern.fits(record)) {
      found.add(record.id());
    }
  }

  /** Also for a system tag. */
  public TagCounts counts(TagId id) {
    IndexedTag tag = tags.find(id);
    return tag == null ? TagCounts.ZERO : new TagCounts(tag.size(), tag.taggings());
  }
}
