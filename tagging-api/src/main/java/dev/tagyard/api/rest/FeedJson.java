package dev.tagyard.api.rest;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.json.CloudEvent;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.schedule.Span;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.EventPage;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.event.Position;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A query of the event feed, and a page of it. */
public final class FeedJson {

  public static final List<String> PARAMETERS =
      List.of("after", "types", "tag", "entity", "effect", "since", "limit", "wait");

  private FeedJson() {}

  public static EventQuery readQuery(Parameters given) {
    EventQuery query =
        EventQuery.from(
                given
                    .text("after")
                    .map(after -> Position.parse("after", after))
                    .orElse(Position.OLDEST))
            .types(
                given.texts("types").stream()
                    .flatMap(list -> Stream.of(list.split(",", -1)))
                    .map(String::strip)
                    .toArray(String[]::new))
            .tags(given.texts("tag"))
            .entities(given.entities("entity"));
    query = given.word("effect", Effect.class).map(query::effect).orElse(query);
    query = given.time("since").map(query::since).orElse(query);
    return query
        .limit(given.limit())
        .waitUpTo(
            given
                .text("wait")
                .map(wait -> Span.parse("wait", wait).length())
                .orElse(Duration.ZERO));
  }

  public static ParameterList writeQuery(EventQuery query) {
    return new ParameterList()
        .add("after", text(query.from()))
        .add("types", query.types().patterns())
        .add("tag", query.tags())
        .add("entity", query.entities())
        .add("effect", query.effect())
        .add("since", query.since())
        .add("limit", query.limit())
        .add("wait", query.maxWait());
  }

  public static void writeEvent(JsonGenerator out, FeedEvent event) throws IOException {
    out.writeRawValue(event.json());
  }

  public static FeedEvent readEvent(Fields event) {
    return new FeedEvent(CloudEvent.read(event), null);
  }

  /** Writes the fields that follow a page's items. */
  public static void writeTail(JsonGenerator out, EventPage page) throws IOException {
    Json.text(out, "next", page.next());
    Json.text(out, "head", page.head());
  }

  public static EventPage readPage(Fields page, @Nullable Instant asOf) {
    Shape<Checkpoint> checkpoint =
        (path, value) ->
            ((Position.After) Position.parse(path, Shape.TEXT.read(path, value))).checkpoint();
    return new EventPage(
        PageJson.readItems(page, FeedJson::readEvent),
        page.required("next", checkpoint),
        page.required("head", checkpoint),
        asOf);
  }

  /** A position as {@link Position#parse} reads it. */
  static String text(Position position) {
    return position instanceof Position.After after
        ? after.checkpoint().toString()
        : Words.of((Position.End) position);
  }
}
