package dev.tagyard.domain;

/** A product, an organisation or one user. Nothing crosses tenants. */
public record TenantId(String value) implements Comparable<TenantId> {
  private static final String RESERVED = "_system";

  /** Holds what all tenants share. {@link #of} refuses its name, so no caller can reach it. */
  public static final TenantId SYSTEM = new TenantId(RESERVED);

  /** Accepts the reserved name too, for stores that read one back. */
  public TenantId {
    if (!value.equals(RESERVED)) {
      Slug.require("tenant", value);
    }
  }

  /** A tenant as a caller names it. */
  public static TenantId of(String name) {
    return new TenantId(Slug.require("tenant", name));
  }

  public boolean isSystem() {
    return value.equals(RESERVED);
  }

  @Override
  public int compareTo(TenantId other) {
    return value.compareTo(other.value);
  }

  @Override
  public String toString() {
    return value;
  }
}
