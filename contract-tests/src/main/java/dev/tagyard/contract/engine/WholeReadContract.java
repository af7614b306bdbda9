package dev.tagyard.contract.engine;

import static dev.tagyard.contract.engine.Deals.deal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.search.TaggerSearch;
import dev.tagyard.domain.search.TaggingSearch;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** An entity is read whole, though that takes several requests and writes land between them. */
public interface WholeReadContract extends NodeContract {
  @Test
  default void aTaggerWhoSwapsTagsThroughoutAReadAlwaysHasOne(Nodes nodes, Tenant writer) {
    var store = new WatchedStore(nodes.openStore());
    Tenant reader =
        nodes.startOn(store, Tagyard.Builder::withoutBackgroundWork).tenant(Nodes.TENANT);
    IntStream.range(100, 180)
        .mapToObj(
            number ->
                writer.apply(deal(0), Apply.tags(number % 2 == 0 ? "a" : "b").by("u" + number)))
        .toList()
        .forEach(CompletableFuture::join);
    var swaps = new AtomicInteger();
    store.afterScans(
        () -> writer.replace(deal(0), Apply.tags("t" + swaps.incrementAndGet() % 3).by("u100")));
    TaggingSearch taggings = TaggingSearch.orderedBy(TaggingSearch.Time.APPLIED).on(deal(0));
    TaggerSearch taggers = TaggerSearch.everything().on(deal(0)).limit(2);

    assertThat(reader.taggings(taggings.by("u100")).join().items())
        .map(each -> each.tag().name().value())
        .containsExactly("t" + swaps.get() % 3);
    assertThat(reader.taggings(taggings.counted().limit(1)).join().total()).isEqualTo(80);
    assertThat(reader.taggers(taggers.counted()).join().total()).isEqualTo(80);
    assertThat(reader.taggers(taggers).join().items())
        .map(Tagger::id)
        .containsExactly("u100", "u101");
  }

  @Test
  default void aTagHandedFromOneTaggerToAnotherIsNeverMissed(Nodes nodes, Tenant writer) {
    var store = new WatchedStore(nodes.openStore());
    Tenant reader =
        nodes.startOn(store, Tagyard.Builder::withoutBackgroundWork).tenant(Nodes.TENANT);
    writer.apply(deal(0), Apply.tags("a").by("bob")).join();
    store.afterScans(
        () ->
            writer
                .apply(deal(0), Apply.tags("a").by("ann"))
                .thenCompose(applied -> writer.replace(deal(0), Apply.tags(List.of()).by("bob"))));

    assertThat(
            reader
                .entities(Search.where("a").by("ann", "bob").among(List.of(deal(0))))
                .join()
                .items())
        .containsExactly(deal(0));
  }

  @Test
  default void aPageIsFullThoughAllThatWasReadForItIsRemoved(Nodes nodes, Tenant writer) {
    var store = new WatchedStore(nodes.openStore());
    Tenant reader =
        nodes.startOn(store, Tagyard.Builder::withoutBackgroundWork).tenant(Nodes.TENANT);
    for (String prefix : List.of("a", "b", "c")) {
      writer
          .apply(
              deal(0),
              Apply.tags(IntStream.range(0, 70).mapToObj(i -> prefix + i).toList()).by("ann"))
          .join();
    }
    nodes.clock().advance(Duration.ofSeconds(1));
    writer.apply(deal(0), Apply.tags("late").by("bob")).join();
    store.afterRecords(() -> writer.replace(deal(0), Apply.tags(List.of()).by("ann")));

    assertThat(
            reader
                .taggings(TaggingSearch.orderedBy(TaggingSearch.Time.APPLIED).on(deal(0)).limit(1))
                .join()
                .items())
        .map(each -> each.tag().name().value())
        .containsExactly("late");
  }
}
