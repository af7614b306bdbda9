package dev.tagyard.api.rest;

import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.HistorySearch;
import java.util.List;

/** The parameters of an entity's history. */
public final class HistoryParameters {
  public static final List<String> NAMES = List.of("tag", "from", "to", "limit", "cursor");
  public static final String AS_OF = "asOf";

  private HistoryParameters() {}

  public static HistorySearch read(EntityRef entity, Parameters given) {
    return HistorySearch.of(entity)
        .ofTag(given.texts("tag").toArray(String[]::new))
        .from(given.time("from").orElse(null))
        .to(given.time("to").orElse(null))
        .paging(given.paging());
  }

  public static ParameterList write(HistorySearch search) {
    return new ParameterList()
        .add("tag", search.tags())
        .add("from", search.time().from())
        .add("to", search.time().to())
        .add(search.paging());
  }
}
