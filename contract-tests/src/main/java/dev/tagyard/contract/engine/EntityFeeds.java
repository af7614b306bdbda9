package dev.tagyard.contract.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.HistorySearch;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.event.EventPage;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.event.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Compares reads of the feed by entity with a read of the whole feed. */
public final class EntityFeeds {
  private EntityFeeds() {}

  /** Checks each entity alone and all together, in short pages and long ones. */
  public static void assertSameAsAScan(Tenant tenant, List<EntityRef> entities) {
    List<FeedEvent> log = walk(tenant, EventQuery.ALL.limit(1_000));
    Stream.concat(entities.stream().map(List::of), Stream.of(entities))
        .distinct()
        .forEach(
            some -> {
              List<FeedEvent> expected =
                  log.stream()
                      .filter(event -> event.entity().filter(some::contains).isPresent())
                      .toList();
              assertThat(expected).as("the events of %s", some).isNotEmpty();
              for (int limit : List.of(13, 1_000)) {
                assertThat(walk(tenant, EventQuery.ALL.entities(some).limit(limit)))
                    .as("%s in pages of %d", some, limit)
                    .isEqualTo(expected);
              }
            });
    entities.forEach(entity -> assertHistoryIsReversed(tenant, entity, log));
  }

  private static void assertHistoryIsReversed(
      Tenant tenant, EntityRef entity, List<FeedEvent> log) {
    assertThat(Pages.walk(tenant::history, HistorySearch.of(entity).limit(27)))
        .as("the history of %s", entity)
        .isEqualTo(
            log.stream()
                .filter(event -> event.entity().equals(Optional.of(entity)))
                .sorted(Comparator.comparingLong(FeedEvent::sequence).reversed())
                .toList());
  }

  static List<FeedEvent> walk(Tenant tenant, EventQuery query) {
    EventPage page = tenant.events(query).join();
    List<FeedEvent> events = new ArrayList<>(page.items());
    while (!page.caughtUp()) {
      page = tenant.events(query.at(Position.after(page.next()))).join();
      events.addAll(page.items());
    }
    return events;
  }
}
