package dev.tagyard.redis;

/** Where one server listens. */
record Address(String host, int port) {
  /** Another node, as this one names it. A node that knows no host for it means its own. */
  Address peer(String announcedHost, int announcedPort) {
    boolean unknown = announcedHost.isEmpty() || announcedHost.equals("?");
    return new Address(unknown ? host : announcedHost, announcedPort);
  }

  boolean isIpAddress() {
    return host.contains(":") || host.matches("[0-9.]+");
  }

  @Override
  public String toString() {
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
