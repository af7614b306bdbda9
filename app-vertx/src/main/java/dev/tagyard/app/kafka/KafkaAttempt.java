package dev.tagyard.app.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tagyard.engine.event.EventSink;
import dev.tagyard.engine.event.EventSink.Outcome;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.webhook.WebhookContentType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;

/** One attempt to publish events, in the structured mode of the CloudEvents Kafka binding. */
final class KafkaAttempt {
  /** Ends before the engine's time-out, so that what was published counts. */
  private static final Duration TIMEOUT = EventSink.TIMEOUT.minusSeconds(1);

  private static final List<Header> HEADERS =
      List.of(
          new RecordHeader(
              "content-type",
              (WebhookContentType.CLOUDEVENTS.text() + "; charset=UTF-8").getBytes(UTF_8)));

  private final long deadline = System.nanoTime() + TIMEOUT.toNanos();
  private final BitSet stored = new BitSet();
  private final String topic;
  private final List<FeedEvent> events;

  /** The event that is being sent or awaited. */
  private FeedEvent current;

  KafkaAttempt(String topic, List<FeedEvent> events) {
    this.topic = topic;
    this.events = events.subList(0, Math.min(events.size(), Waves.MAX_RECORDS));
    this.current = events.get(0);
  }

  /** Blocks. */
  Outcome run(Supplier<Producer<String, String>> producer) {
    try {
      Producer<String, String> opened = producer.get();
      for (List<Integer> wave : Waves.of(events.stream().map(KafkaAttempt::keyOf).toList())) {
        send(opened, wave);
      }
      return new Outcome(stored.nextClearBit(0), null);
    } catch (ExecutionException | KafkaException | IllegalStateException e) {
      return failed(reason(e));
    } catch (TimeoutException e) {
      return failed("the brokers did not answer in time");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return failed("the node is stopping");
    }
  }

  private void send(Producer<String, String> producer, List<Integer> wave)
      throws ExecutionException, InterruptedException, TimeoutException {
    List<Future<?>> receipts = new ArrayList<>();
    for (int index : wave) {
      if (nanosLeft() <= 0) {
        throw new TimeoutException();
      }
      FeedEvent event = events.get(index);
      Future<?> receipt =
          producer.send(new ProducerRecord<>(topic, null, keyOf(event), event.json(), HEADERS));
      receipts.add(receipt);
      // Without a broker, each send would wait out its own time-out before it failed.
      if (receipt.isDone() && hasFailed(receipt)) {
        break;
      }
    }
    for (int i = 0; i < receipts.size(); i++) {
      current = events.get(wave.get(i));
      receipts.get(i).get(nanosLeft(), TimeUnit.NANOSECONDS);
      stored.set(wave.get(i));
    }
  }

  private static boolean hasFailed(Future<?> receipt) throws InterruptedException {
    try {
      receipt.get();
      return false;
    } catch (ExecutionException e) {
      return true;
    }
  }

  private long nanosLeft() {
    return deadline - System.nanoTime();
  }

  private Outcome failed(String reason) {
    return new Outcome(
        stored.nextClearBit(0),
        "event %d of tenant '%s' was not published to %s: %s"
            .formatted(current.sequence(), current.tenant(), topic, reason));
  }

  private String reason(Exception failure) {
    Throwable cause = failure;
    while (cause.getCause() instanceof KafkaException inner) {
      cause = inner;
    }
    if (cause instanceof RecordTooLargeException) {
      return "its %d bytes are too many; raise the topic's max.message.bytes, or max.request.size"
          .formatted(current.json().getBytes(UTF_8).length);
    }
    String message = requireNonNullElse(cause.getMessage(), cause.toString());
    // The client blames the topic even when it has reached no broker.
    return cause instanceof org.apache.kafka.common.errors.TimeoutException
        ? "no broker answered for the topic (" + message + ")"
        : message;
  }

  /** All events about one entity, tag or rule share a key, and so a partition. */
  private static String keyOf(FeedEvent event) {
    return event.tenant() + "/" + event.subject();
  }
}
