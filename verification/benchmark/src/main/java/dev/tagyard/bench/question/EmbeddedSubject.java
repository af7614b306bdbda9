package dev.tagyard.bench.question;

import dev.tagyard.bench.data.Dataset;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.Tenant;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tagyard through its Java API, in this process. */
public final class EmbeddedSubject implements Subject {
  private final Tenant tenant;

  public EmbeddedSubject(Tenant tenant) {
    this.tenant = tenant;
  }

  @Override
  public Supplier<List<String>> prepare(Question question) {
    String query = question.filter().query();
    return switch (question.kind()) {
      case COUNT ->
          () ->
              List.of(
                  String.valueOf(
                      tenant.entities(Search.where(query).counted().limit(1)).join().total()));
      case FACETS ->
          () ->
              tenant.facets(FacetSearch.where(query).limit(Question.LIMIT)).join().items().stream()
                  .map(facet -> facet.tag().name() + " " + facet.count())
                  .toList();
      case FIRST_PAGE, LATER_PAGE -> {
        String cursor = cursor(question);
        yield () ->
            page(query, Question.LIMIT, cursor).items().stream().map(EntityRef::id).toList();
      }
    };
  }

  @Override
  public void add(int entityId, List<Integer> tags) {
    tenant
        .apply(ref(entityId), Apply.tags(tags.stream().map(Dataset::name).toList()).by("churn"))
        .join();
  }

  @Override
  public void delete(int entityId) {
    tenant.forget(ref(entityId)).join();
  }

  private Page<EntityRef> page(String query, int limit, @Nullable String cursor) {
    return tenant.entities(Search.where(query).limit(limit).after(cursor)).join();
  }

  private @Nullable String cursor(Question question) {
    String cursor = null;
    for (int left = question.skipped(); left > 0; ) {
      Page<EntityRef> page = page(question.filter().query(), Math.min(left, 1000), cursor);
      left -= page.items().size();
      cursor = Objects.requireNonNull(page.next(), "the list ended early");
    }
    return cursor;
  }

  private static EntityRef ref(int entityId) {
    return EntityRef.of(Dataset.TYPE, Integer.toString(entityId));
  }
}
