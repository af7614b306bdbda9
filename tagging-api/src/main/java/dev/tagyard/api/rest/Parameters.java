package dev.tagyard.api.rest;

import dev.tagyard.domain.Words;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.search.Paging;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A request's named parameters, from a query string or a body. Each refusal names the parameter.
 */
public interface Parameters {
  /** The value of a parameter that may be given once. */
  Optional<String> text(String name);

  /** Each value of a parameter that may be a list. */
  List<String> texts(String name);

  /** False if it is left out. */
  boolean flag(String name);

  List<EntityRef> entities(String name);

  /** The size of the page that is asked for. */
  int limit();

  default Paging paging() {
    return new Paging(limit(), text("cursor").orElse(null));
  }

  default <E extends Enum<E>> Optional<E> word(String name, Class<E> type) {
    return text(name).map(word -> Words.parse(type, name, word));
  }

  default <E extends Enum<E>> Stream<E> words(String name, Class<E> type) {
    return texts(name).stream().map(word -> Words.parse(type, name, word));
  }

  default Optional<Instant> time(String name) {
    return text(name).map(time -> Times.parse(name, time));
  }
}
