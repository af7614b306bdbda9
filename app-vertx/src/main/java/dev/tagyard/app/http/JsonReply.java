package dev.tagyard.app.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.tagyard.api.json.JsonWriter;
import dev.tagyard.api.rest.JobJson;
import dev.tagyard.api.rest.PageJson;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.job.Job;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;

/** JSON replies, written directly with a generator. */
public final class JsonReply {
  private static final CharSequence JSON = HttpHeaders.createOptimized("application/json");
  private static final JsonFactory FACTORY =
      JsonFactory.builder().enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8).build();
  private static final int CHUNK_BYTES = 64 * 1024;

  /** Writes some fields of an object. */
  @FunctionalInterface
  public interface Members {
    void write(JsonGenerator json) throws IOException;
  }

  private JsonReply() {}

  public static <T> Reply of(T value, JsonWriter<T> form) {
    return response -> response.putHeader(HttpHeaders.CONTENT_TYPE, JSON).end(render(value, form));
  }

  /** 202 with a job, and its location under {@code owner}: the path of its tenant or the system. */
  public static Reply accepted(String owner, Job job) {
    return of(job, JobJson::write).status(202).header("Location", owner + "/jobs/" + job.id());
  }

  public static Reply object(Members members) {
    return of(
        members,
        (json, unused) -> {
          json.writeStartObject();
          members.write(json);
          json.writeEndObject();
        });
  }

  /** {@code {"items": [...], "next": ...}}, and {@code total} if the page has one. */
  public static <T> Reply page(Page<T> page, JsonWriter<T> form) {
    return items(page.items(), form, json -> PageJson.writeTail(json, page)).asOf(page.asOf());
  }

  /** {@code {"items": [...]}}. */
  public static <T> Reply items(List<T> items, JsonWriter<T> form) {
    return items(items, form, json -> {});
  }

  /**
   * {@code {"items": [...]}} and then {@code rest}. A long list goes out in chunks, each rendered
   * once the one before is written, so that it holds neither the event loop nor much memory.
   */
  public static <T> Reply items(List<T> items, JsonWriter<T> form, Members rest) {
    return response ->
        new Chunks<>(
                items.iterator(), form, rest, response.putHeader(HttpHeaders.CONTENT_TYPE, JSON))
            .send();
  }

  static <T> Buffer render(T value, JsonWriter<T> form) {
    var bytes = new ByteArrayOutputStream(512);
    try (JsonGenerator json = FACTORY.createGenerator(bytes)) {
      form.write(json, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Buffer.buffer(bytes.toByteArray());
  }

  private record Chunks<T>(
      Iterator<T> items, JsonWriter<T> form, Members rest, HttpServerResponse response) {
    Future<Void> send() {
      var bytes = new ByteArrayOutputStream(2048);
      Promise<Void> sent = Promise.promise();
      try {
        JsonGenerator json = FACTORY.createGenerator(bytes);
        json.writeStartObject();
        json.writeArrayFieldStart(PageJson.ITEMS);
        sendNext(json, bytes, sent);
      } catch (IOException e) {
        sent.fail(e);
      }
      return sent.future();
    }

    private void sendNext(JsonGenerator json, ByteArrayOutputStream bytes, Promise<Void> sent) {
      try {
        while (items.hasNext() && bytes.size() < CHUNK_BYTES) {
          form.write(json, items.next());
        }
        if (items.hasNext()) {
          Context context = Vertx.currentContext();
          if (!response.headWritten()) {
            response.setChunked(true);
          }
          response
              .write(take(bytes))
              .onComplete(
                  written -> context.runOnContext(unused -> sendNext(json, bytes, sent)),
                  sent::fail);
        } else {
          json.writeEndArray();
          rest.write(json);
          json.writeEndObject();
          json.close();
          response.end(take(bytes)).onComplete(sent);
        }
      } catch (IOException | RuntimeException e) {
        sent.fail(e);
      }
    }

    private static Buffer take(ByteArrayOutputStream bytes) {
      Buffer chunk = Buffer.buffer(bytes.toByteArray());
      bytes.reset();
      return chunk;
    }
  }
}
