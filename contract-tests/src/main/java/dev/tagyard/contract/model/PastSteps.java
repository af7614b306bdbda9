package dev.tagyard.contract.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.contract.model.reference.EntityView;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.search.HistorySearch;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.engine.event.FeedEvent;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Random questions about an entity's past. */
record PastSteps(RandomValues choices) {
  Step asOf() {
    EntityRef entity = choices.entity();
    Instant time = time();
    return new Step(
        Step.Kind.QUESTION,
        "as of",
        List.of(entity, time),
        target -> EntityView.of(target.tenant().entityAsOf(entity, time).join()),
        model -> model.past().asOf(entity, time));
  }

  /** The order of the events of one write is not promised, so they are compared as a multiset. */
  Step history() {
    HistorySearch search = HistorySearch.of(choices.entity()).limit(choices.between(5, 60));
    search = choices.perhaps(3, search, it -> it.from(time()));
    search = choices.perhaps(3, search, it -> it.to(time()));
    List<Tag> tags = choices.tags();
    HistorySearch asked =
        tags.isEmpty()
            ? search
            : choices.perhaps(3, search, it -> it.ofTag(choices.oneOf(tags).id().value()));
    return new Step(
        Step.Kind.QUESTION,
        "history",
        List.of(asked),
        target -> {
          List<FeedEvent> events = WholeLists.walk(asked, target.tenant()::history).items();
          assertThat(events)
              .map(FeedEvent::sequence)
              .doesNotHaveDuplicates()
              .isSortedAccordingTo(Comparator.reverseOrder());
          return events.stream()
              .filter(event -> asked.tags().isEmpty() || event.taggingChange().isPresent())
              .map(
                  event ->
                      describe(
                          event.time(),
                          event.type(),
                          event.taggingChange().map(Fact.TaggingChanged::tagging).orElse(null)))
              .sorted()
              .toList();
        },
        model ->
            model.past().history(asked).stream()
                .map(event -> describe(event.time(), event.type().text(), event.tagging()))
                .sorted()
                .toList());
  }

  /** An instant at which events often fall, or just before one. A few are in the future. */
  private Instant time() {
    Instant now = choices.model().now();
    int hours = (int) Duration.between(TestClock.START, now).toHours();
    Instant hour =
        now.truncatedTo(ChronoUnit.HOURS)
            .minus(Duration.ofHours(choices.between(-1, choices.oneIn(2) ? hours : 6)));
    return choices.oneIn(3) ? hour.minusMillis(1) : hour;
  }

  private static String describe(Instant time, String type, @Nullable Tagging tagging) {
    return time + " " + type + " " + tagging;
  }
}
