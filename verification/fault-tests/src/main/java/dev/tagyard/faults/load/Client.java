package dev.tagyard.faults.load;

import dev.tagyard.faults.cluster.Waits;
import dev.tagyard.faults.history.Calls;
import dev.tagyard.faults.history.Read;
import dev.tagyard.faults.history.Search;
import dev.tagyard.faults.history.Span;
import dev.tagyard.faults.history.Write;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/**
 * Makes random calls, one at a time, and records what it is told. Half of its writes have an
 * idempotency key, and only those are ever repeated.
 */
final class Client {
  private static final Duration BACK_OFF = Duration.ofMillis(200);

  /** One in this many replies to a keyed write is ignored, as if it had been lost. */
  private static final int IGNORED_REPLIES = 10;

  private final String name;
  private final Api api;
  private final SplittableRandom random;
  private int writes;

  Client(String name, Api api, SplittableRandom random) {
    this.name = name;
    this.api = api;
    this.random = random;
  }

  /** Makes one call, and returns whether it left something to judge. */
  boolean call(String tenant, Calls calls) {
    int choices = random.nextInt(100);
    if (choices < 10) {
      return search(tenant, calls);
    }
    if (choices < 35) {
      return read(tenant, calls);
    }
    write(tenant, intent(choices), calls);
    return true;
  }

  private Write.Intent intent(int choices) {
    if (choices < 45) {
      Set<String> tags = random.nextBoolean() ? Set.of(Vocabulary.BIG) : Set.of();
      return new Write.Intent(Write.Kind.STATE, anyEntity(), "rule:" + Vocabulary.BIG, tags);
    }
    if (choices < 53) {
      return new Write.Intent(
          Write.Kind.APPLY, anyEntity(), any(Vocabulary.TAGGERS), Set.of(any(Vocabulary.STAGES)));
    }
    var kind =
        any(List.of(Write.Kind.APPLY, Write.Kind.SCHEDULE, Write.Kind.REPLACE, Write.Kind.REMOVE));
    Set<String> tags = new LinkedHashSet<>();
    int count =
        switch (kind) {
          case REMOVE -> 1;
          case REPLACE -> random.nextInt(3);
          default -> random.nextInt(1, 4);
        };
    while (tags.size() < count) {
      tags.add(any(Vocabulary.TAGS));
    }
    if (kind != Write.Kind.REMOVE && choices >= 97) {
      tags.add(Vocabulary.ARCHIVED_TAG);
    }
    return new Write.Intent(kind, anyEntity(), any(Vocabulary.TAGGERS), tags);
  }

  private void write(String tenant, Write.Intent intent, Calls calls) {
    writes++;
    String id = name + "-" + writes;
    Request request = request(Request.entity(tenant, intent.entity()), id, intent).as(id);
    int status = intent.tags().contains(Vocabulary.ARCHIVED_TAG) ? 422 : 200;
    boolean keyed = random.nextBoolean();
    boolean ignoresReply = random.nextInt(IGNORED_REPLIES) == 0;

    Answer first = send(keyed ? request.withKey(id) : request, status);
    boolean repeats = keyed && (ignoresReply || first.outcome() == Write.Outcome.UNKNOWN);
    Answer last = repeats ? repeat(request.withKey(id), status) : first;
    calls
        .writes()
        .add(
            new Write(
                id,
                intent,
                new Span(first.span().began(), last.span().ended()),
                last.outcome(),
                last.isSuccess() ? Replies.view(last.body()) : null,
                repeats));
  }

  private Answer repeat(Request request, int expectedStatus) {
    Answer answer = api.insist(request);
    if (answer.status() != expectedStatus) {
      api.unexpected(request, answer);
    }
    return answer;
  }

  private Request request(String entity, String id, Write.Intent intent) {
    String path = entity + "/tags";
    Map<String, Object> body =
        new HashMap<>(
            Map.of(
                "tags", intent.tags(), "tagger", intent.tagger(), "metadata", Map.of("write", id)));
    return switch (intent.kind()) {
      case APPLY -> Request.of("POST", path).with(body);
      case REPLACE -> Request.of("PUT", path).with(body);
      case REMOVE ->
          Request.of(
              "DELETE",
              path + "/" + intent.tags().iterator().next() + "?tagger=" + intent.tagger());
      case STATE -> {
        int amount =
            random.nextInt(Vocabulary.BIG_AMOUNT)
                + (intent.tags().isEmpty() ? 0 : Vocabulary.BIG_AMOUNT);
        yield Request.of("PUT", entity + "/state").with(Map.of("amount", amount, "write", id));
      }
      case SCHEDULE -> {
        body.put("activateAfter", any(List.of("PT0.001S", "PT0.5S")));
        body.put("activeFor", Duration.ofMillis(random.nextInt(50, 2_000)).toString());
        body.put("onEnd", any(List.of("remove", "keep")));
        yield Request.of("POST", path).with(body);
      }
    };
  }

  private boolean read(String tenant, Calls calls) {
    String entity = anyEntity();
    Answer answer = send(Request.of("GET", Request.entity(tenant, entity)), 200);
    return answer.isSuccess()
        && calls.reads().add(new Read(entity, answer.span(), Replies.view(answer.body())));
  }

  private boolean search(String tenant, Calls calls) {
    String with = any(Vocabulary.TAGS);
    String without = any(Vocabulary.TAGS);
    Answer answer =
        send(
            Request.of(
                "GET", Request.tenant(tenant) + "/entities?all=" + with + "&none=" + without),
            200);
    if (!answer.isSuccess() || answer.body().hasNonNull("next")) {
      return false;
    }
    Set<String> found =
        Replies.items(answer.body())
            .map(entity -> Replies.word(entity, "id"))
            .collect(Collectors.toUnmodifiableSet());
    return calls.searches().add(new Search(with, without, answer.span(), found));
  }

  private Answer send(Request request, int expectedStatus) {
    Answer answer = api.send(request);
    if (answer.isTransient()) {
      Waits.sleep(BACK_OFF);
    } else if (answer.status() != expectedStatus) {
      api.unexpected(request, answer);
    }
    return answer;
  }

  private String anyEntity() {
    return "e" + random.nextInt(Vocabulary.ENTITIES);
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
