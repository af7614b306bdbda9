package dev.tagyard.engine.file;

/** A form in which a tenant is written to a file. */
public enum Format {
  /** A backup: all that the tenant holds, one JSON record a line. */
  NDJSON("application/x-ndjson"),
  /** Its taggings, one a row. */
  CSV("text/csv");

  private final String mediaType;

  Format(String mediaType) {
    this.mediaType = mediaType;
  }

  public String mediaType() {
    return mediaType;
  }
}
