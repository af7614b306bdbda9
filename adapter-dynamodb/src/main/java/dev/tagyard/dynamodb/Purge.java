package dev.tagyard.dynamodb;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import dev.tagyard.port.TextForm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One call's share of erasing a tenant, with no {@code Scan}. Partitions of a tag or an entity are
 * found through the records that fill them, and each record goes with its entries. Every deletion
 * checks the head, so a node that lags cannot touch a tenant that has been made again.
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
  CompletableFuture<Boolean> run() {
    List<Stage> stages = new ArrayList<>();
    stages.add(new Stage(whole(Scan.APPLIED_BY_TAGGER), this::taggingsOf));
    stages.add(new Stage(whole(Scan.ENTITIES), this::entitiesOf));
    Stream.of(Scan.values())
        .filter(scan -> Layout.partitionParts(scan) == 0)
        .filter(scan -> scan != Scan.APPLIED_BY_TAGGER && scan != Scan.ENTITIES)
        .forEach(scan -> stages.add(plain(whole(scan))));
    Stream.of(Layout.tags(tenant), Layout.owners(tenant), Layout.counts(tenant))
        .forEach(partition -> stages.add(plain(Slice.of(partition, PAGE))));
    stages.add(plain(Slice.of(Layout.log(tenant), PAGE).before(Layout.floor(tenant))));
    stages.add(plain(Slice.of(Layout.journals(tenant), PAGE)));
    stages.add(plain(Slice.of(Layout.documents(tenant), PAGE)));
    return clear(stages);
  }

  private CompletableFuture<Boolean> clear(List<Stage> stages) {
    if (stages.isEmpty()) {
      return removeHead();
    }
    Stage stage = stages.get(0);
    Write check = Write.check(Layout.head(tenant), unchanged);
    return table
        .query(stage.slice())
        .thenCompose(
            page ->
                stage
                    .groups()
                    .apply(page)
                    .thenCompose(groups -> table.deleteWhile(check, groups))
                    .thenCompose(
                        held ->
                            held && page.size() < PAGE
                                ? clear(stages.subList(1, stages.size()))
                                : completedFuture(!held)));
  }

  private CompletableFuture<Boolean> removeHead() {
    return table
        .transact(
            List.of(
                Write.delete(Item.at(Layout.floor(tenant))),
                Write.delete(Item.at(Layout.listing(tenant))),
                Write.delete(Item.at(Layout.head(tenant))).onlyIf(unchanged)))
        .thenApply(removed -> true);
  }

  private CompletableFuture<List<List<Item>>> taggingsOf(List<Item> entries) {
    return withRecords(
        entries,
        entry ->
            Layout.tagging(
                tenant, Layout.scanKey(Scan.APPLIED_BY_TAGGER, List.of(), entry).tagging()),
        record -> ScanKey.allOf(record.as(TextForm.TAGGING)));
  }

  private CompletableFuture<List<List<Item>>> entitiesOf(List<Item> entries) {
    return withRecords(
        entries,
        entry -> Layout.entity(tenant, Layout.scanKey(Scan.ENTITIES, List.of(), entry).entity()),
        record -> ScanKey.allOf(record.as(TextForm.ENTITY)));
  }

  /** For each entry: itself, the record that it leads to, and that record's other entries. */
  private CompletableFuture<List<List<Item>>> withRecords(
      List<Item> entries, Function<Item, Key> recordOf, Function<Item, List<ScanKey>> keysOf) {
    return table
        .getAll(entries.stream().map(recordOf).distinct().toList())
        .thenApply(
            found -> {
              Map<Key, Item> records = new HashMap<>();
              found.forEach(record -> records.put(record.key(), record));
              Set<Key> taken = new HashSet<>();
              List<List<Item>> groups = new ArrayList<>();
              for (Item entry : entries) {
                List<Item> group = new ArrayList<>(List.of(entry));
                Item record = records.get(recordOf.apply(entry));
                if (record != null) {
                  group.add(record);
                  keysOf
                      .apply(record)
                      .forEach(key -> group.add(Item.at(Layout.entry(tenant, key))));
                }
                groups.add(group.stream().filter(item -> taken.add(item.key())).toList());
              }
              return groups;
            });
  }

  private Slice whole(Scan scan) {
    return Slice.of(Layout.entries(tenant, scan, List.of()), PAGE);
  }

  private static Stage plain(Slice slice) {
    return new Stage(slice, items -> completedFuture(Futures.chunks(items, 1)));
  }

  /** A partition to empty, and for a page of it, the groups of items that go together. */
  private record Stage(
      Slice slice, Function<List<Item>, CompletableFuture<List<List<Item>>>> groups) {}
}
