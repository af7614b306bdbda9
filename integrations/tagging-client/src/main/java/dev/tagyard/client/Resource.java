package dev.tagyard.client;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.rest.ParameterList;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.search.Paging;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A path on the server, from which requests start.
 *
 * @param actor whom its writes are recorded as; null for the holder of the credentials
 */
record Resource(Transport transport, List<String> path, @Nullable String actor) {
  Resource child(String... segments) {
    return new Resource(
        transport, Stream.concat(path.stream(), Stream.of(segments)).toList(), actor);
  }

  Resource as(String caller) {
    return new Resource(transport, path, Actor.caller(caller).id());
  }

  boolean isSystem() {
    return path.get(1).equals("system");
  }

  Request get(String... segments) {
    return new Request("GET", child(segments), true);
  }

  /** A {@code POST} that changes nothing. */
  Request query(String... segments) {
    return new Request("POST", child(segments), true);
  }

  /** Reads every page of a short list. */
  <T> CompletableFuture<List<T>> readAll(Function<Fields, T> item) {
    return readFrom(null, item, new ArrayList<>());
  }

  private <T> CompletableFuture<List<T>> readFrom(
      @Nullable String cursor, Function<Fields, T> item, List<T> items) {
    return get()
        .query(() -> new ParameterList().add(new Paging(Limits.PAGE_ITEMS, cursor)))
        .page(item)
        .thenCompose(
            page -> {
              items.addAll(page.items());
              return page.next() == null
                  ? completedFuture(List.copyOf(items))
                  : readFrom(page.next(), item, items);
            });
  }

  Request write(String method, String... segments) {
    return new Request(method, child(segments), false);
  }
}
