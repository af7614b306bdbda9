package dev.tagyard.engine.internal.files.csv;

import dev.tagyard.domain.catalog.TagSpelling;
import dev.tagyard.domain.decision.Applied;
import dev.tagyard.domain.schedule.ScheduleRequest;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.internal.files.Fingerprint;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Fingerprints of the taggings that a dry run has counted as applied. They never reach the store,
 * so without this a repeated row would count again. It stops growing at 16 MiB.
 */
final class SeenTaggings {
  private static final int MAX_SLOTS = 1 << 21;

  private long[] slots = new long[1 << 10];
  private int size;

  /** Corrects a dry run's counts for a row, by counting repeats of earlier rows as unchanged. */
  Applied correct(TaggingFile.Request request, Applied rehearsed) {
    Apply apply = request.row().apply();
    String place = request.tenant() + " " + request.row().entity();
    String terms =
        apply.schedule().equals(ScheduleRequest.NONE) && !apply.metadata().given()
            ? ""
            : apply.schedule() + " " + apply.metadata();
    int repeats = 0;
    for (TagSpelling tag : apply.tags()) {
      List<String> tagging =
          List.of(place, tag.ref().toString(), Objects.toString(apply.tagger(), ""), terms);
      repeats += add(Fingerprint.of(tagging) | 1) ? 0 : 1;
    }
    int total = rehearsed.changed() + rehearsed.unchanged();
    int unchanged = Math.min(total, Math.max(repeats, rehearsed.unchanged()));
    return new Applied(total - unchanged, unchanged);
  }

  /** Returns whether the fingerprint, which is never 0, is new. */
  private boolean add(long fingerprint) {
    if (isFull() && slots.length < MAX_SLOTS) {
      long[] old = slots;
      slots = new long[2 * old.length];
      Arrays.stream(old).filter(each -> each != 0).forEach(each -> slots[slotOf(each)] = each);
    }
    int slot = slotOf(fingerprint);
    boolean isNew = slots[slot] == 0;
    if (isNew && !isFull()) {
      slots[slot] = fingerprint;
      size++;
    }
    return isNew;
  }

  private boolean isFull() {
    return size >= slots.length / 4 * 3;
  }

  private int slotOf(long fingerprint) {
    int slot = (int) (fingerprint >>> 1) & (slots.length - 1);
    while (slots[slot] != 0 && slots[slot] != fingerprint) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }
}
