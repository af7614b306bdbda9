package dev.tagyard.api.json;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;

/** Writes a value as JSON. {@link Shape} reads one. */
@FunctionalInterface
public interface JsonWriter<T> {
  void write(JsonGenerator out, T value) throws IOException;
}
