package dev.tagyard.redis;

import dev.tagyard.port.Keyspace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The names of one tenant's keys. No name holds a user's text, and there are a fixed number, so a
 * script can declare them all.
 *
 * @param prefix ASCII, and holds the hash tag
 */
record TenantKeys(String prefix) {
  String head() {
    return prefix + "head";
  }

  /** The set of tokens with which a first commit may be made; see {@link TenantList}. */
  String permits() {
    return prefix + "permits";
  }

  String events() {
    return prefix + "events";
  }

  String eventFloor() {
    return prefix + "event-floor";
  }

  String sortedSet(int keyspace) {
    return prefix + "keys:" + keyspace;
  }

  String hash(int keyspace) {
    return prefix + "values:" + keyspace;
  }

  /** Every key that the tenant can have, the head first. */
  List<String> all() {
    List<String> all = new ArrayList<>(List.of(head(), permits(), events(), eventFloor()));
    all.addAll(Format1Migration.fenceKeys(this));
    for (int keyspace = 1; keyspace <= Keyspace.MAX_NUMBER; keyspace++) {
      Collections.addAll(all, sortedSet(keyspace), hash(keyspace));
    }
    return all;
  }
}
