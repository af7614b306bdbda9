package dev.tagyard.engine;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.search.LookAlikes;
import dev.tagyard.domain.tagging.DetailedEntity;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.NamedTagging;
import dev.tagyard.engine.event.EventPage;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.support.memory.Footprint;
import dev.tagyard.engine.internal.support.memory.Reservation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link MemoryHold} on a reservation. */
record CallMemory(Reservation reservation) implements MemoryHold {
  @Override
  public void grow(long bytes) {
    reservation.grow(bytes);
  }

  @Override
  public <T> T charge(T answer) {
    grow(bytesOf(answer));
    return answer;
  }

  @Override
  public void close() {
    reservation.close();
  }

  private static long bytesOf(@Nullable Object answer) {
    if (answer instanceof Entity entity) {
      return Footprint.of(entity);
    } else if (answer instanceof Page<?> page) {
      return bytesOf(page.items());
    } else if (answer instanceof EventPage page) {
      return bytesOf(page.items());
    } else if (answer instanceof List<?> items) {
      return Footprint.sum(items, CallMemory::bytesOf);
    } else if (answer instanceof FeedEvent event) {
      return LogReader.bytesOf(event);
    } else if (answer instanceof NamedTagging named) {
      return Footprint.of(named.tagging());
    } else if (answer instanceof DetailedEntity detailed) {
      return bytesOf(detailed.entity()) + bytesOf(detailed.taggings());
    } else if (answer instanceof LookAlikes group) {
      return bytesOf(group.tags());
    } else if (answer instanceof CountedTag counted) {
      return Footprint.of(counted.tag());
    }
    return Footprint.KEY;
  }
}
