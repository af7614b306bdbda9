package dev.tagyard.bench.question;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tagyard.bench.data.Dataset;
import dev.tagyard.bench.load.Connection;
import dev.tagyard.bench.load.Request;
import dev.tagyard.bench.load.TenantRequests;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tagyard through one HTTP connection. */
public final class HttpSubject implements Subject {
  private static final TenantRequests TENANT = TenantRequests.MAIN;

  private final Connection connection;

  public HttpSubject(Connection connection) {
    this.connection = connection;
  }

  @Override
  public Supplier<List<String>> prepare(Question question) {
    String query = question.filter().query();
    return switch (question.kind()) {
      case COUNT -> {
        Request count = TENANT.count(query);
        yield () -> List.of(connection.call(count).json().get("total").asText());
      }
      case FACETS ->
          items(
              TENANT.facets(query, Question.LIMIT),
              facet -> facet.get("name").asText() + " " + facet.get("count"));
      case FIRST_PAGE, LATER_PAGE ->
          items(
              TENANT.page(query, Question.LIMIT, cursor(question)),
              entity -> entity.get("id").asText());
    };
  }

  @Override
  public void add(int entityId, List<Integer> tags) {
    connection.call(TENANT.apply(entityId, tags.stream().map(Dataset::name).toList(), "churn"));
  }

  @Override
  public void delete(int entityId) {
    connection.call(TENANT.forget(entityId));
  }

  private Supplier<List<String>> items(Request request, Function<JsonNode, String> line) {
    return () -> connection.call(request).json().get("items").valueStream().map(line).toList();
  }

  private @Nullable String cursor(Question question) {
    String cursor = null;
    for (int left = question.skipped(); left > 0; ) {
      JsonNode page =
          connection
              .call(TENANT.page(question.filter().query(), Math.min(left, 1000), cursor))
              .json();
      left -= page.get("items").size();
      cursor = Objects.requireNonNull(page.get("next").textValue(), "the list ended early");
    }
    return cursor;
  }
}
