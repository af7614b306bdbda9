package dev.tagyard.domain.search;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Internal;
import dev.tagyard.domain.Order;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.catalog.TagSpelling;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Operation;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.domain.tagging.Tagger;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * An apply or a removal, for every entity that a search selects. The search's order and paging do
 * not count.
 *
 * <pre>{@code Bulk.remove(Search.where("hot-lead AND lost"), Remove.tags("hot-lead"))}</pre>
 */
public record Bulk(Search filter, Operation operation) {
  @Internal
  public Bulk {
    if (!(operation instanceof Apply || operation instanceof Remove)) {
      throw Code.INVALID_REQUEST.refusal(
          "a bulk change is an apply or a remove; use a batch for any other");
    }
    if (operation.tags().isEmpty()) {
      throw Code.INVALID_REQUEST.refusal("tags is empty; name the tags to apply or remove");
    }
    List<EntityRef> candidates = filter.candidates();
    filter = filter.order(Order.ASC).paging(Paging.FIRST);
    filter = candidates == null ? filter : filter.among(candidates.stream().sorted().toList());
  }

  public static Bulk apply(Search filter, Apply tags) {
    return new Bulk(filter, tags);
  }

  public static Bulk remove(Search filter, Remove tags) {
    return new Bulk(filter, tags);
  }

  /** The same, with this tagger if it is an apply that names none. */
  @Internal
  public Bulk byDefault(String tagger) {
    return operation instanceof Apply apply && apply.tagger() == null
        ? apply(filter, apply.by(tagger))
        : this;
  }

  /** The tags that its filter and its operation name, each once. */
  @Internal
  public List<TagRef> tags() {
    return Stream.concat(filter.criteria().tags(), operation.tags().stream().map(TagSpelling::ref))
        .distinct()
        .toList();
  }

  /** The same, with these tags named by id, so that a later rename does not change its meaning. */
  @Internal
  public Bulk naming(Map<TagRef, TagId> ids) {
    UnaryOperator<TagRef> byId = ref -> ids.containsKey(ref) ? ids.get(ref) : ref;
    List<String> tags =
        operation.tags().stream()
            .map(tag -> ids.containsKey(tag.ref()) ? byId.apply(tag.ref()).toString() : tag.typed())
            .toList();
    return new Bulk(filter.criteria(filter.criteria().naming(byId)), operationOn(tags));
  }

  private Operation operationOn(List<String> tags) {
    if (operation instanceof Apply apply) {
      Apply named =
          Apply.imported(TagSpelling.allOf(tags), apply.tagger()).schedule(apply.schedule());
      return apply.metadata().given() ? named.metadata(apply.metadata().value()) : named;
    }
    Tagger tagger = ((Remove) operation).tagger();
    return tagger == null ? Remove.tags(tags) : Remove.tags(tags).by(tagger.id());
  }
}
