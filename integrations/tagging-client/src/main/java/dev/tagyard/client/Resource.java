package dev.tagyard.client;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.rest.HeaderValues;
import dev.tagyard.api.rest.ParameterList;
import dev.tagyard.domain.IdempotencyKey;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.search.Paging;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A path on the server, from which requests start.
 *
 * @param actor whom its writes are recorded as; null for the holder of the credentials
 * @param key the idempotency key of its writes; null to give each a new one
 */
record Resource(
    Transport transport, List<String> path, @Nullable String actor, @Nullable IdempotencyKey key) {
  Resource(Transport transport) {
    this(transport, List.of(), null, null);
  }

  Resource child(String... segments) {
    return new Resource(
        transport, Stream.concat(path.stream(), Stream.of(segments)).toList(), actor, key);
  }

  Resource entity(EntityRef entity) {
    return child("entities", entity.type().value(), entity.id());
  }

  Resource as(String caller) {
    return new Resource(transport, path, Actor.caller(caller).id(), key);
  }

  Resource withKey(String text) {
    return new Resource(transport, path, actor, new IdempotencyKey(text));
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

  /** Its key makes it safe to send again. */
  Request write(String method, String... segments) {
    String text = key == null ? UUID.randomUUID().toString() : key.value();
    return new Request(method, child(segments), false)
        .headers(Map.of(HeaderValues.IDEMPOTENCY_KEY, HeaderValues.writeText(text)));
  }

  /** An import, which takes no key and is sent once. */
  Request upload(String... segments) {
    return new Request("POST", child(segments), false);
  }
}
