package dev.tagyard.dynamodb;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.RecordCodec;
import dev.tagyard.port.StoreKey;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Deletes a bounded part of a tenant, with no {@code Scan}. Every transaction checks the head's
 * version, so a slow node cannot touch a later tenant of the same name.
 */
final class Purge {
  private static final int PAGE = 200;

  private final Table table;
  private final TenantId tenant;
  private final Condition unchanged;

  Purge(Table table, TenantId tenant, String version) {
    this.table = table;
    this.tenant = tenant;
    this.unchanged = HeadItem.hasVersion(version);
  }

  /** Goes on until a page is full, and says whether the head no longer has the version. */
  CompletableFuture<Boolean> run(List<String> keyspaces) {
    List<ItemRange> ranges = new ArrayList<>();
    keyspaces.forEach(name -> ranges.add(ItemRange.of(Layout.keyspace(tenant, name), PAGE)));
    ranges.add(ItemRange.of(Layout.log(tenant), PAGE).before(Layout.floor(tenant)));
    ranges.add(ItemRange.of(Layout.journals(tenant), PAGE));
    return clear(ranges);
  }

  private CompletableFuture<Boolean> clear(List<ItemRange> ranges) {
    if (ranges.isEmpty()) {
      return removeHead();
    }
    Action check = Action.check(Layout.head(tenant), unchanged);
    return table
        .query(ranges.get(0))
        .thenCompose(
            page ->
                table
                    .deleteWhile(check, page.stream().map(this::withDependents).toList())
                    .thenCompose(
                        held ->
                            held && page.size() < PAGE
                                ? clear(ranges.subList(1, ranges.size()))
                                : completedFuture(!held)));
  }

  /** The item, and if it is a tagging, its entries in the partitions of its tag. */
  private List<Item> withDependents(Item item) {
    List<Item> group = new ArrayList<>(List.of(item));
    if (item.key().partition().equals(Layout.keyspace(tenant, Keyspace.OF_ENTITY.name()))) {
      StoreKey key = Layout.scanKey(Keyspace.OF_ENTITY, item.key());
      StoreKey.allOf(RecordCodec.TAGGING.decode(key, item.text(Layout.VALUE))).stream()
          .filter(entry -> Layout.isPartitionedByTag(entry.keyspace()))
          .forEach(entry -> group.add(Item.at(Layout.keyOf(tenant, entry))));
    }
    return group;
  }

  private CompletableFuture<Boolean> removeHead() {
    return table
        .transact(
            List.of(
                Action.delete(Item.at(Layout.floor(tenant))),
                Action.delete(Item.at(Layout.listing(tenant))),
                Action.delete(Item.at(Layout.head(tenant))).onlyIf(unchanged)))
        .thenApply(removed -> true);
  }
}
