package dev.tagyard.api.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagyard.api.json.Json;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.search.Paging;
import java.net.URLEncoder;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Collects the parameters of a request that is being written, for a query string or a body. */
public final class ParameterList {
  private final Map<String, Object> values = new LinkedHashMap<>();

  /** Adds a value or a collection of them. Null and false are the defaults, and are left out. */
  public ParameterList add(String name, @Nullable Object value) {
    if (value != null && !value.equals(false)) {
      values.put(name, value);
    }
    return this;
  }

  public ParameterList add(Paging paging) {
    return add("limit", paging.limit()).add("cursor", paging.cursor());
  }

  /** Drops all but these. */
  public ParameterList keep(Collection<String> names) {
    values.keySet().retainAll(names);
    return this;
  }

  /** Percent-encoded, and with no leading {@code ?}. */
  public String toQueryString() {
    var query = new StringJoiner("&");
    values.forEach(
        (name, value) -> {
          for (Object item : value instanceof Collection<?> items ? items : List.of(value)) {
            query.add(
                name
                    + "="
                    + URLEncoder.encode(
                        item instanceof Enum<?> constant ? Words.of(constant) : item.toString(),
                        UTF_8));
          }
        });
    return query.toString();
  }

  public String toJson() {
    return Json.write(out -> Json.fields(out, values));
  }
}
