package dev.tagyard.app.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.Map;

/** A reply. Parts of its JSON are named by pointers, such as {@code /items/0/id}. */
public record Answer(int status, HttpHeaders headers, String body) {
  public Answer expect(int wanted) {
    assertThat(status).as(body).isEqualTo(wanted);
    return this;
  }

  /** Expects a problem whose detail holds each of {@code words}. */
  public Answer refused(int wanted, String code, String... words) {
    assertThat(expect(wanted).text("/code")).as(body).isEqualTo(code);
    for (String word : words) {
      assertThat(text("/detail")).contains(word);
    }
    return this;
  }

  /** Expects each top-level field of a loosely written object, and ignores any other. */
  public Answer has(String fields) {
    JsonNode actual = json();
    for (Map.Entry<String, JsonNode> field : Api.json(fields).properties()) {
      assertThat(actual.get(field.getKey()))
          .as("%s of %s", field.getKey(), body)
          .isEqualTo(field.getValue());
    }
    return this;
  }

  public JsonNode json() {
    return Api.json(body);
  }

  public String text(String pointer) {
    return json().requiredAt(pointer).asText();
  }

  /** One part of each member of a list. */
  public List<String> texts(String list, String part) {
    return json()
        .requiredAt(list)
        .valueStream()
        .map(member -> member.requiredAt(part).asText())
        .toList();
  }

  /** One part of each item. */
  public List<String> each(String part) {
    return texts("/items", part);
  }

  /** The items, as {@code type:id}. */
  public List<String> entities() {
    return json()
        .required("items")
        .valueStream()
        .map(item -> item.required("type").asText() + ":" + item.required("id").asText())
        .toList();
  }

  public String header(String name) {
    return headers
        .firstValue(name)
        .orElseThrow(() -> new AssertionError("no " + name + " in " + this));
  }
}
