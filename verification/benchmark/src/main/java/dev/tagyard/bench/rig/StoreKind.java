package dev.tagyard.bench.rig;

/** The stores that run here as they do in production. An emulator says nothing of DynamoDB. */
public enum StoreKind {
  POSTGRESQL("PostgreSQL"),
  SQLITE("SQLite"),
  REDIS("Redis");

  private final String label;

  StoreKind(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }
}
