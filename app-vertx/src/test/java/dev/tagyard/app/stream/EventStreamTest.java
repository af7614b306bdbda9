package dev.tagyard.app.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class EventStreamTest {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  @AutoClose static final TestServer server = TestServer.start("events: {heartbeat: PT0.1S}");
  final Api api = server.newTenant();

  @Test
  void sendsWhatIsKeptAndThenWhatHappens() {
    api.apply("deal/1", "hot");
    try (var stream = Client.open(api, "events")) {
      assertThat(List.of(stream.nextEvent(), stream.nextEvent())).containsExactly(1L, 2L);

      api.apply("deal/2", "hot");

      assertThat(stream.skipTo("id: ")).isEqualTo(api.get("events").text("/head"));
      assertThat(Api.json(stream.skipTo("data: ")))
          .isEqualTo(api.get("events?after=2").json().at("/items/0"));
    }
  }

  @Test
  void itsOwnRouteStreamsWhateverTheClientAccepts() {
    api.apply("deal/1", "hot");

    try (var stream = Client.open(api.with("Accept", "*/*"), "events/stream?types=tagging.*")) {
      assertThat(stream.nextEvent()).isEqualTo(2);
    }
  }

  @Test
  void resumesAfterTheLastEventIdRatherThanTheQuerysPosition() {
    api.apply("deal/1", "a", "b");

    try (var stream =
        Client.open(
            api.with("Last-Event-ID", api.get("events?limit=3").text("/next")), "events?after=0")) {
      assertThat(stream.nextEvent()).isEqualTo(4);
    }
    Api streaming = api.with("Accept", "text/event-stream");
    streaming.with("Last-Event-ID", "3-0123abcd").get("events").refused(410, "cursor-expired");
    streaming.with("Last-Event-ID", "9").get("events").refused(410, "cursor-expired");
    streaming
        .with("Last-Event-ID", "x")
        .get("events")
        .refused(400, "invalid-request", "Last-Event-ID");
  }

  @Test
  void heartbeatsKeepAFilteredClientsPositionUpToDate() {
    api.apply("deal/1", "cold");
    try (var stream = Client.open(api, "events?after=head&tag=hot&effect=gained")) {
      assertThat(stream.skipTo("id: ")).startsWith("00000000000000000002-");
      assertThat(stream.skipTo(": ")).isEqualTo("alive");

      api.apply("deal/2", "cold");
      assertThat(stream.skipTo("id: ")).startsWith("00000000000000000003-");
      api.apply("deal/2", "hot");

      assertThat(stream.nextEvent()).isEqualTo(5);
    }
  }

  @Test
  void aClientThatStopsReadingDelaysNoOtherAndMissesNothing() {
    int events = 3_001; // About 12 MB, which is more than the sockets can hold.
    String entities =
        IntStream.range(0, 1_000)
            .mapToObj(i -> "'deal:" + i + "'")
            .collect(Collectors.joining(","));
    try (var slow = Client.open(api, "events");
        var quick = Client.open(api, "events")) {
      for (String tagger : List.of("ann", "bob", "cy")) {
        api.post(
                "batch",
                "{operations: [{op: 'apply', tags: ['hot'], tagger: '%s', metadata: {note: '%s'}, entities: [%s]}]}"
                    .formatted(tagger, "x".repeat(3_500), entities))
            .expect(200);
      }

      for (Client client : List.of(quick, slow)) {
        assertThat(LongStream.generate(client::nextEvent).limit(events).toArray())
            .isEqualTo(LongStream.rangeClosed(1, events).toArray());
      }
    }
  }

  @Test
  void saysWhyWhenTheEventsThatComeNextAreGone() {
    api.apply("deal/1", "hot");
    try (var stream = Client.open(api, "events?after=head")) {
      api.delete("/v1/tenants/" + api.tenant()).expect(202);

      assertThat(stream.skipTo("event: ")).isEqualTo("problem");
      assertThat(Api.json(stream.skipTo("data: ")).required("code").asText())
          .isEqualTo("cursor-expired");
    }
  }

  @Test
  void endsCleanlyWhenTheServerStops() {
    TestServer stopping = TestServer.start("http: {stopTimeout: PT1H}");
    try (var stream = Client.open(stopping.newTenant(), "events")) {
      stopping.close();

      // A connection that broke would throw here.
      assertThat(stream.lines()).toIterable().containsExactly(": alive", "");
    }
  }

  private record Client(Stream<String> body, Iterator<String> lines) implements AutoCloseable {
    static Client open(Api api, String path) {
      var request = HttpRequest.newBuilder(api.uri(path)).header("Accept", "text/event-stream");
      api.headers().forEach(request::setHeader);
      HttpResponse<Stream<String>> response =
          HTTP.sendAsync(request.build(), BodyHandlers.ofLines()).join();
      assertThat(response.headers().firstValue("Content-Type")).hasValue("text/event-stream");
      return new Client(response.body(), response.body().iterator());
    }

    /** The rest of the next line that starts so. */
    String skipTo(String start) {
      String line = lines.next();
      while (!line.startsWith(start)) {
        line = lines.next();
      }
      return line.substring(start.length());
    }

    long nextEvent() {
      return Long.parseLong(Api.json(skipTo("data: ")).required("sequence").asText());
    }

    @Override
    public void close() {
      body.close();
    }
  }
}
