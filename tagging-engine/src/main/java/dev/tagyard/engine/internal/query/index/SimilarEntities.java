package dev.tagyard.engine.internal.query.index;

import dev.tagyard.domain.search.Overlap;
import dev.tagyard.domain.search.Similar;
import dev.tagyard.domain.search.SimilarEntity;
import dev.tagyard.engine.internal.query.selection.TopN;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** Finds the entities most like one, by adding up the bitmaps of its tags. */
final class SimilarEntities {
  private record Candidate(int entity, int shared, double score) {}

  private SimilarEntities() {}

  static List<SimilarEntity> of(ActiveTaggings all, Similar question) {
    EntityIds ids = all.ids();
    int subject = ids.find(EntityIds.key(question.entity()));
    if (subject < 0) {
      return List.of();
    }
    List<RoaringBitmap> sets =
        Arrays.stream(all.rowsOf(subject))
            .mapToInt(TaggingRows::tag)
            .distinct()
            .mapToObj(tag -> all.tags().get(tag).entities())
            .toList();
    int[] shared = new int[ids.size()];
    sets.forEach(set -> Bitmaps.forEach(set, entity -> shared[entity]++));

    var best =
        new TopN<>(
            question.limit(),
            Comparator.comparingDouble(Candidate::score)
                .reversed()
                .thenComparing((first, second) -> ids.compare(first.entity(), second.entity())));
    Bitmaps.forEach(
        RoaringBitmap.and(Bitmaps.union(sets.stream()), all.ofTypes(question.types().listed())),
        entity -> {
          double score = Overlap.jaccard(sets.size(), all.tagCount(entity), shared[entity]);
          Candidate cutoff = best.cutoff();
          if (entity != subject && (cutoff == null || score >= cutoff.score())) {
            best.offer(new Candidate(entity, shared[entity], score));
          }
        });
    return best.inOrder().stream()
        .map(each -> new SimilarEntity(ids.entity(each.entity()), each.shared(), each.score()))
        .toList();
  }
}
