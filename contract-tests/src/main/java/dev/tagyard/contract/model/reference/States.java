package dev.tagyard.contract.model.reference;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tagyard.domain.JsonText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;

/** States as maps. The model knows only flat ones. */
public final class States {
  private static final ObjectMapper JSON = new ObjectMapper();

  private States() {}

  /** With its keys in order. */
  public static JsonText text(Map<String, ?> object) {
    return JsonText.of(JSON.valueToTree(new TreeMap<>(object)).toString());
  }

  public static Map<String, Object> read(JsonText object) {
    try {
      return JSON.readValue(object.text(), new TypeReference<>() {});
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
