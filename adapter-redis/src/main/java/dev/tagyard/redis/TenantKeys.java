package dev.tagyard.redis;

import dev.tagyard.domain.Words;
import dev.tagyard.port.Scan;
import java.util.List;

/**
 * The names of one tenant's keys.
 *
 * @param prefix ASCII, and holds the hash tag, so braces in users' text after it move no key
 */
record TenantKeys(String prefix) {
  String head() {
    return prefix + "head";
  }

  String counts() {
    return prefix + "counts";
  }

  /** The set that names the tenant's other keys, so that a purge need not search for them. */
  String partitions() {
    return prefix + "partitions";
  }

  /** The set of tokens with which a first commit may be made; see {@link TenantList}. */
  String permits() {
    return prefix + "permits";
  }

  String tags() {
    return prefix + "tags";
  }

  String tagNames() {
    return prefix + "tag-names";
  }

  String summaries() {
    return prefix + "summaries";
  }

  String taggings() {
    return prefix + "taggings";
  }

  String documents() {
    return prefix + "documents";
  }

  String documentIds() {
    return prefix + "document-ids";
  }

  String log() {
    return prefix + "log";
  }

  String floor() {
    return prefix + "floor";
  }

  /**
   * The sorted set of a scan's keys that start like {@code parts}. Partitions keep their parts out
   * of each member, and most are small enough for Redis to pack.
   */
  String partition(Scan scan, List<String> parts) {
    var key = new StringBuilder(prefix).append(Words.of(scan));
    parts.subList(0, scan.partitionParts()).forEach(part -> key.append(':').append(part));
    return key.toString();
  }

  /** Every key but the partitions. Scripts rely on the order of the first four. */
  List<String> fixed() {
    return List.of(
        head(),
        counts(),
        partitions(),
        permits(),
        tags(),
        tagNames(),
        summaries(),
        taggings(),
        documents(),
        documentIds(),
        log(),
        floor());
  }
}
