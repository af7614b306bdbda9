package dev.tagyard.dynamodb;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.FlatKeys;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Where each item lives, which is part of the storage format.
 *
 * <p>A tenant's partition key is a name and the tenant, joined by {@code #}. A keyspace has one
 * partition key for each tenant, so a purge needs only its name. The exception is the tagging
 * indexes that are read one tag at a time, which have one for each tag.
 */
final class Layout {
  static final String TENANTS = "tenants";
  static final String KEYSPACES = "keyspaces";
  static final String HINT_QUEUE = "hint-queue";

  /** The sort key of an item that has its partition to itself. */
  static final String ALONE = "-";

  static final ItemKey FORMAT = new ItemKey("format", ALONE);

  /** The attribute that holds a key's value. An index entry has none. */
  static final String VALUE = "value";

  private static final String HEAD = "head";
  private static final String HINTS = "hints";
  private static final String JOURNAL = "journal";
  private static final String LOG = "log";
  private static final Set<String> RESERVED_NAMES = Set.of(HEAD, HINTS, JOURNAL, LOG);

  private Layout() {}

  static ItemKey listing(TenantId tenant) {
    return new ItemKey(TENANTS, FlatKeys.join(List.of(tenant.value())));
  }

  static TenantId listedTenant(ItemKey listing) {
    return new TenantId(FlatKeys.split(listing.sort()).get(0));
  }

  static ItemKey hint(TenantId tenant, String task) {
    return new ItemKey(partition(HINTS, tenant), task);
  }

  static ItemKey queued(DueHint hint) {
    var parts = List.of(StoreKey.timePart(hint.at()), hint.tenant().value(), hint.task());
    return new ItemKey(HINT_QUEUE, FlatKeys.join(parts));
  }

  static ItemKey head(TenantId tenant) {
    return new ItemKey(partition(HEAD, tenant), ALONE);
  }

  static String journals(TenantId tenant) {
    return partition(JOURNAL, tenant);
  }

  static ItemKey step(TenantId tenant, String journal, long stepsLeft) {
    return new ItemKey(journals(tenant), journal + "#" + stepsLeft);
  }

  static String log(TenantId tenant) {
    return partition(LOG, tenant);
  }

  static ItemKey event(TenantId tenant, long sequence) {
    String digits = Long.toString(sequence);
    return new ItemKey(log(tenant), "0".repeat(20 - digits.length()) + digits);
  }

  /** It sorts after every event, so one query reads the end of the log and then the floor. */
  static ItemKey floor(TenantId tenant) {
    return new ItemKey(log(tenant), "floor");
  }

  /** The partition of a keyspace that is not {@linkplain #isPartitionedByTag split by tag}. */
  static String keyspace(TenantId tenant, String name) {
    return partition(RESERVED_NAMES.contains(name) ? "_" + name : name, tenant);
  }

  /** These are written only with their tagging, so a purge finds their partitions through it. */
  static boolean isPartitionedByTag(Keyspace keyspace) {
    return Keyspace.TAGGING_INDEXES.contains(keyspace)
        && keyspace.parts().get(0) == Keyspace.Part.TAG;
  }

  static ItemKey keyOf(TenantId tenant, StoreKey key) {
    return new ItemKey(
        partitionOf(tenant, key.keyspace(), key.parts()),
        FlatKeys.join(sortParts(key.keyspace(), key.parts())));
  }

  static Item itemOf(TenantId tenant, StoreKey key, String value) {
    Item item = Item.at(keyOf(tenant, key));
    return key.keyspace().hasValues() ? item.with(VALUE, value) : item;
  }

  static ItemRange rangeOf(TenantId tenant, Range range) {
    return ItemRange.of(partitionOf(tenant, range.keyspace(), range.prefix()), range.limit())
        .within(sortParts(range.keyspace(), range.prefix()), range.low(), range.high())
        .order(range.order());
  }

  /** The inverse of {@link #keyOf}. */
  static StoreKey scanKey(Keyspace keyspace, ItemKey key) {
    List<String> parts = new ArrayList<>(FlatKeys.split(key.sort()));
    if (isPartitionedByTag(keyspace)) {
      parts.add(0, key.partition().substring(key.partition().lastIndexOf('#') + 1));
    }
    return new StoreKey(keyspace, parts);
  }

  private static String partitionOf(TenantId tenant, Keyspace keyspace, List<String> parts) {
    return keyspace(tenant, keyspace.name())
        + (isPartitionedByTag(keyspace) ? "#" + parts.get(0) : "");
  }

  private static List<String> sortParts(Keyspace keyspace, List<String> parts) {
    return parts.subList(isPartitionedByTag(keyspace) ? 1 : 0, parts.size());
  }

  private static String partition(String name, TenantId tenant) {
    return name + "#" + tenant.value();
  }
}
