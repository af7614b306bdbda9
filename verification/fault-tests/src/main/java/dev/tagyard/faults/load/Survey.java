package dev.tagyard.faults.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tagyard.faults.history.Event;
import dev.tagyard.faults.history.Remains;
import dev.tagyard.faults.history.Tagging;
import dev.tagyard.faults.history.View;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads what a tenant holds. */
record Survey(Api api, String tenant) {
  Remains remains() {
    List<Event> feed = new ArrayList<>();
    String after = "oldest";
    while (true) {
      JsonNode page = get("/events?limit=1000&after=" + after);
      Replies.items(page).map(Replies::event).forEach(feed::add);
      String head = page.path("head").asText();
      String next = page.path("next").asText();
      if (next.equals(head) || next.equals(after)) {
        return new Remains(feed, Long.parseLong(head.substring(0, head.indexOf('-'))), taggings());
      }
      after = next;
    }
  }

  /** The entities that clients share. */
  Map<String, View> entities() {
    return Fixture.entities(Vocabulary.ENTITIES).stream()
        .collect(
            Collectors.toMap(
                id -> id,
                id -> Replies.view(api.require(Request.of("GET", Request.entity(tenant, id))))));
  }

  /** By tagger, which also finds those of a tag that is gone. */
  Set<Tagging> taggings() {
    String query =
        "/taggings?limit=1000&tagger=rule:"
            + Vocabulary.RULE
            + "&tagger=rule:"
            + Vocabulary.BIG
            + "&tagger="
            + String.join("&tagger=", Vocabulary.TAGGERS);
    Set<Tagging> taggings = new HashSet<>();
    JsonNode page = get(query);
    Replies.items(page).map(Replies::tagging).forEach(taggings::add);
    while (page.hasNonNull("next")) {
      page = get(query + "&cursor=" + page.path("next").asText());
      Replies.items(page).map(Replies::tagging).forEach(taggings::add);
    }
    return taggings;
  }

  boolean hasEndsToCome() {
    return taggings().stream().anyMatch(Tagging::awaitsItsEnd);
  }

  boolean hasDeliveriesToCome() {
    return Replies.items(get("/webhooks"))
        .anyMatch(
            webhook -> webhook.path("lag").asLong() > 0 && !webhook.path("paused").asBoolean());
  }

  private JsonNode get(String path) {
    return api.require(Request.of("GET", Request.tenant(tenant) + path));
  }
}
