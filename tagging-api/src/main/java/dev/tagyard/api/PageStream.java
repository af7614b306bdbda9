package dev.tagyard.api;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.search.Paged;
import java.util.Collections;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Walks all the pages of a list. */
public final class PageStream {
  private PageStream() {}

  /**
   * Every item of a list, from the query's cursor on. The stream reads a page only when it needs
   * one, blocks until that arrives, and throws the {@link Refusal} if the read fails.
   *
   * <pre>
   * {@code PageStream.of(acme::entities, Search.where("hot-lead")).forEach(System.out::println)}
   * </pre>
   */
  public static <Q extends Paged<Q>, T> Stream<T> of(
      Function<Q, CompletableFuture<Page<T>>> list, Q query) {
    return StreamSupport.stream(
        new Spliterators.AbstractSpliterator<T>(Long.MAX_VALUE, Spliterator.ORDERED) {
          private Iterator<T> items = Collections.emptyIterator();
          private @Nullable Q next = query;

          @Override
          public boolean tryAdvance(Consumer<? super T> action) {
            // A page may be empty without being the last.
            while (!items.hasNext()) {
              if (next == null) {
                return false;
              }
              Page<T> page = join(list.apply(next));
              items = page.items().iterator();
              next = page.next() == null ? null : query.after(page.next());
            }
            action.accept(items.next());
            return true;
          }
        },
        false);
  }

  private static <T> T join(CompletableFuture<T> call) {
    try {
      return call.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof Refusal refusal ? refusal : e;
    }
  }
}
