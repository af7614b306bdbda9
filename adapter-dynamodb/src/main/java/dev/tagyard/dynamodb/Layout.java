package dev.tagyard.dynamodb;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.FlatKeys;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import java.util.ArrayList;
import java.util.List;

/**
 * Where each record lives, which is part of the storage format.
 *
 * <p>A tenant's partition key is a kind, the tenant and any further parts, joined by {@code #}.
 * Only the last part can be a user's free text, so no two are spelled alike.
 */
final class Layout {
  static final String TENANTS = "tenants";
  static final String HINT_QUEUE = "hint-queue";

  /** The sort key of an item that has its partition to itself. */
  private static final String ALONE = "-";

  static final Key FORMAT = new Key("format", ALONE);

  private Layout() {}

  static Key listing(TenantId tenant) {
    return new Key(TENANTS, FlatKeys.join(List.of(tenant.value())));
  }

  static Key hint(TenantId tenant, String chore) {
    return new Key(partition("hints", tenant), chore);
  }

  static Key queued(DueHint hint) {
    var parts = List.of(ScanKey.timePart(hint.at()), hint.tenant().value(), hint.chore());
    return new Key(HINT_QUEUE, FlatKeys.join(parts));
  }

  static Key head(TenantId tenant) {
    return new Key(partition("head", tenant), ALONE);
  }

  static String journals(TenantId tenant) {
    return partition("journal", tenant);
  }

  static Key step(TenantId tenant, String journal, long stepsLeft) {
    return new Key(journals(tenant), journal + "#" + stepsLeft);
  }

  static String log(TenantId tenant) {
    return partition("log", tenant);
  }

  static Key event(TenantId tenant, long sequence) {
    String digits = Long.toString(sequence);
    return new Key(log(tenant), "0".repeat(20 - digits.length()) + digits);
  }

  /** It sorts after every event, so one query reads the end of the log and then the floor. */
  static Key floor(TenantId tenant) {
    return new Key(log(tenant), "floor");
  }

  static String tags(TenantId tenant) {
    return partition("tags", tenant);
  }

  static Key tag(TenantId tenant, TagId id) {
    return new Key(tags(tenant), id.value());
  }

  static String owners(TenantId tenant) {
    return partition("owners", tenant);
  }

  static Key owner(TenantId tenant, TagName name) {
    return new Key(owners(tenant), name.value());
  }

  static String counts(TenantId tenant) {
    return partition("counts", tenant);
  }

  static Key count(TenantId tenant, TagId id) {
    return new Key(counts(tenant), id.value());
  }

  static String documents(TenantId tenant) {
    return partition("documents", tenant);
  }

  static Key document(TenantId tenant, String kind, String id) {
    return new Key(documents(tenant), FlatKeys.join(List.of(kind, id)));
  }

  static Key entity(TenantId tenant, EntityRef entity) {
    return new Key(partition("entity", tenant) + "#" + entity.type() + "#" + entity.id(), ALONE);
  }

  /** A tagging is stored as its own entry in {@link Scan#OF_ENTITY}. */
  static Key tagging(TenantId tenant, TaggingKey key) {
    EntityRef entity = key.entity();
    var parts = List.of(entity.type().value(), entity.id(), key.tag().value(), key.tagger().id());
    return entry(tenant, new ScanKey(Scan.OF_ENTITY, parts));
  }

  static Key entry(TenantId tenant, ScanKey key) {
    return new Key(
        entries(tenant, key.scan(), key.parts()),
        FlatKeys.join(sortParts(key.scan(), key.parts())));
  }

  /** The partition of a scan that holds the keys which start with {@code parts}. */
  static String entries(TenantId tenant, Scan scan, List<String> parts) {
    var partition = new StringBuilder(partition(Words.of(scan), tenant));
    parts.subList(0, partitionParts(scan)).forEach(part -> partition.append('#').append(part));
    return partition.toString();
  }

  static Slice slice(TenantId tenant, Range range) {
    return Slice.of(entries(tenant, range.scan(), range.prefix()), range.limit())
        .within(sortParts(range.scan(), range.prefix()), range.low(), range.high())
        .order(range.order());
  }

  /** The inverse of {@link #entry}, for an item whose key starts with {@code prefix}. */
  static ScanKey scanKey(Scan scan, List<String> prefix, Item entry) {
    List<String> parts = new ArrayList<>(prefix.subList(0, partitionParts(scan)));
    parts.addAll(FlatKeys.split(entry.key().sort()));
    return new ScanKey(scan, parts);
  }

  /** One scan keeps all of a tenant's taggings together, so that a purge can find them. */
  static int partitionParts(Scan scan) {
    return scan == Scan.APPLIED_BY_TAGGER ? 0 : scan.partitionParts();
  }

  private static List<String> sortParts(Scan scan, List<String> parts) {
    return parts.subList(partitionParts(scan), parts.size());
  }

  private static String partition(String kind, TenantId tenant) {
    return kind + "#" + tenant.value();
  }
}
