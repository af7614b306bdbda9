package dev.tagyard.engine.internal.feed.delivery;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.webhook.WebhookSender;
import dev.tagyard.port.Document;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * How far a route has been delivered. It is also the lease: a node takes it by compare-and-set, and
 * one that has lost it cannot move the position.
 *
 * @param revision the destination's, when this was written
 * @param position has no mark until an event has been passed
 * @param failures attempts in a row, on the next event
 * @param until when the lease or the wait for a retry ends; otherwise when this was written
 */
record DeliveryProgress(
    long revision,
    Checkpoint position,
    int failures,
    @Nullable String lastError,
    boolean leased,
    Instant until) {
  /** Outlasts a round, even one whose last attempt takes its whole time-out. */
  static final Duration LEASE = WebhookSender.TIMEOUT.multipliedBy(2);

  /** No destination waits longer between two attempts. */
  static final Duration MAX_BACKOFF = Duration.ofMinutes(15);

  private static final Duration FIRST_BACKOFF = Duration.ofSeconds(1);
  private static final int MAX_DOUBLINGS = 20;

  /** Idle at a checkpoint, with no lease and no failures. */
  static DeliveryProgress at(long revision, Checkpoint position, Instant now) {
    return new DeliveryProgress(revision, position, 0, null, false, now);
  }

  /**
   * When the next attempt may begin. A change to the destination ends a backoff, but not a lease.
   * Both are ignored if they were set by a clock that ran far ahead.
   */
  Instant readyAt(Destination destination, Instant now) {
    boolean waits = leased || (failures > 0 && revision == destination.revision());
    return waits && !NodeClock.isFarAhead(until, now.plus(leased ? LEASE : MAX_BACKOFF))
        ? until
        : Instant.EPOCH;
  }

  /** A time no later than when this was written. */
  Instant writtenNoEarlierThan() {
    return until.minus(MAX_BACKOFF);
  }

  DeliveryProgress lease(Destination destination, Instant now) {
    return new DeliveryProgress(
        destination.revision(),
        position,
        revision == destination.revision() ? failures : 0,
        lastError,
        true,
        now.plus(LEASE));
  }

  /** Moves the position on, and clears the failures. */
  DeliveryProgress advance(Checkpoint reached) {
    return new DeliveryProgress(revision, reached, 0, null, leased, until);
  }

  DeliveryProgress release(Instant now) {
    return new DeliveryProgress(revision, position, failures, lastError, false, now);
  }

  /** Waits twice as long as the time before, less up to a fifth so that retries spread out. */
  DeliveryProgress fail(String error, Duration maxBackoff, Instant now) {
    long millis =
        Math.min(
            FIRST_BACKOFF.toMillis() << Math.min(failures, MAX_DOUBLINGS), maxBackoff.toMillis());
    long jitter = ThreadLocalRandom.current().nextLong(millis / 5);
    return new DeliveryProgress(
        revision, position, failures + 1, error, false, now.plusMillis(millis - jitter));
  }

  String data() {
    return Json.newObject()
        .put("revision", revision)
        .put("position", position.sequence())
        .put("mark", position.mark())
        .put("failures", failures)
        .put("lastError", lastError)
        .put("leased", leased)
        .put("until", until.toString())
        .toString();
  }

  static DeliveryProgress read(Document document) {
    Fields data = Fields.stored("the delivery's position", document.data());
    return new DeliveryProgress(
        data.required("revision", Shape.LONG),
        new Checkpoint(
            data.required("position", Shape.LONG), data.field("mark", Shape.TEXT).value()),
        data.required("failures", Shape.INT),
        data.field("lastError", Shape.TEXT).value(),
        data.required("leased", Shape.BOOLEAN),
        data.required("until", Shape.TIME));
  }
}
