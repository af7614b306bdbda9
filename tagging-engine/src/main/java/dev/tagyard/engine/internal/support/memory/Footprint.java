package dev.tagyard.engine.internal.support.memory;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.event.Event;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.port.Envelope;
import java.util.Collection;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Estimates, on the high side, of the heap bytes that records hold. */
public final class Footprint {
  /** A scan's key, or an entry of a map keyed by id. */
  public static final int KEY = 250;

  /** One tag in an entity's list. Its texts are shared with the tag. */
  public static final int TAG_REFERENCE = 64;

  private static final int RECORD = 400;
  private static final int EVENT = 600;
  private static final int TALLY = 130;
  private static final int NAME = 100;

  private Footprint() {}

  public static long of(EntitySummary summary) {
    return RECORD
        + of(summary.state())
        + summary.recentEvents().length()
        + (long) TALLY * summary.tallies().size()
        + (long) NAME * summary.holdingRules().size();
  }

  public static long of(Entity entity) {
    return RECORD + of(entity.state()) + (long) TAG_REFERENCE * entity.tags().size();
  }

  public static long of(Tagging tagging) {
    return RECORD + of(tagging.entity().id()) + of(tagging.metadata());
  }

  public static long of(Tag tag) {
    return RECORD
        + of(tag.label())
        + of(tag.description())
        + of(tag.metadata())
        + sum(tag.names(), name -> NAME + of(name.value()))
        + (long) NAME * tag.entityTypes().listed().size();
  }

  public static long of(Envelope event) {
    return RECORD + of(event.data());
  }

  /** An event that is served also holds its CloudEvent's JSON. */
  public static long ofServedEvent(String data) {
    return 2 * (RECORD + of(data));
  }

  /** What the event will hold once it is JSON. */
  public static long of(Event event) {
    if (event.fact() instanceof Fact.TaggingChanged change) {
      long previous = change.previous() == null ? 0 : of(change.previous());
      return EVENT + of(change.tagging().metadata()) + of(change.tag().label()) + previous;
    }
    if (event.fact() instanceof Fact.TagAdjusted change) {
      return EVENT + of(change.tag());
    }
    return EVENT + (event.fact() instanceof Fact.TagChanged change ? of(change.tag()) : 0);
  }

  public static <T> long sum(Collection<T> records, ToLongFunction<T> footprint) {
    return records.stream().mapToLong(footprint).sum();
  }

  private static long of(@Nullable JsonText json) {
    return json == null ? 0 : of(json.text());
  }

  /** One character beyond Latin-1 makes a whole string take two bytes for each. */
  private static long of(@Nullable String text) {
    if (text == null) {
      return 0;
    }
    int bits = 0;
    for (int i = 0; i < text.length(); i++) {
      bits |= text.charAt(i);
    }
    return (bits > 0xFF ? 2L : 1L) * text.length();
  }
}
