package dev.tagyard.app.config;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Shape;

/**
 * The section {@code log}.
 *
 * @param requests whether every request gets a line
 */
public record LogSettings(Format format, Threshold level, boolean requests) {
  /** The format of a line. */
  public enum Format {
    TEXT,
    JSON
  }

  /** The lowest level that is logged. */
  public enum Threshold {
    DEBUG,
    INFO,
    WARNING,
    ERROR
  }

  static LogSettings read(Fields keys) {
    keys.only("format", "level", "requests");
    return new LogSettings(
        keys.optional("format", Shape.word(Format.class)).orElse(Format.TEXT),
        keys.optional("level", Shape.word(Threshold.class)).orElse(Threshold.INFO),
        keys.optional("requests", Shape.BOOLEAN).orElse(false));
  }
}
