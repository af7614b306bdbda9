package dev.tagyard.engine.internal.walk;

import static java.util.stream.Collectors.groupingBy;

import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.Tally;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Goes through a tenant's entities and their taggings in order, however large any of them is. */
public final class EntityWalk {
  private static final int TAGGINGS_AT_ONCE = 2_000;

  private EntityWalk() {}

  /**
   * Some taggings of one entity. Each entity has at least one stretch.
   *
   * @param isFirst whether the entity starts here
   */
  public record Stretch(EntitySummary entity, boolean isFirst, List<Tagging> taggings) {}

  /** Takes a few entities' stretches at a time. */
  @FunctionalInterface
  public interface Visitor<X extends Exception> {
    void visit(List<Stretch> stretches) throws X;
  }

  public static <X extends Exception> void run(StoredTenant tenant, Visitor<X> visitor) throws X {
    for (List<ScanKey> keys : tenant.scan(Range.of(Scan.ENTITIES).limit(StoredTenant.FAN_OUT))) {
      List<EntitySummary> group = new ArrayList<>();
      long size = 0;
      for (EntitySummary entity : tenant.entities(keys.stream().map(ScanKey::entity).toList())) {
        if (size + sizeOf(entity) > TAGGINGS_AT_ONCE && !group.isEmpty()) {
          visit(tenant, group, visitor);
          group.clear();
          size = 0;
        }
        group.add(entity);
        size += sizeOf(entity);
      }
      visit(tenant, group, visitor);
    }
  }

  private static <X extends Exception> void visit(
      StoredTenant tenant, List<EntitySummary> group, Visitor<X> visitor) throws X {
    List<Range> ranges = group.stream().map(EntityWalk::rangeOf).toList();
    List<List<ScanKey>> pages = tenant.firstPages(ranges);
    Map<EntityRef, List<Tagging>> taggings =
        load(tenant, pages.stream().flatMap(List::stream)).stream()
            .collect(groupingBy(Tagging::entity));
    List<Stretch> stretches = new ArrayList<>();
    for (int i = 0; i < group.size(); i++) {
      EntitySummary entity = group.get(i);
      stretches.add(new Stretch(entity, true, taggings.getOrDefault(entity.entity(), List.of())));
      List<ScanKey> page = pages.get(i);
      if (page.size() == ranges.get(i).limit()) {
        Range rest = ranges.get(i).after(page.get(page.size() - 1)).limit(TAGGINGS_AT_ONCE);
        for (List<ScanKey> more : tenant.scan(rest)) {
          visitor.visit(stretches);
          stretches = new ArrayList<>();
          stretches.add(new Stretch(entity, false, load(tenant, more.stream())));
        }
      }
    }
    visitor.visit(stretches);
  }

  /** Asks for one key more than the summary counts, so that a short page shows the end. */
  private static Range rangeOf(EntitySummary summary) {
    EntityRef entity = summary.entity();
    return Range.of(Scan.OF_ENTITY, entity.type().value(), entity.id())
        .limit((int) Math.min(sizeOf(summary) + 1, TAGGINGS_AT_ONCE));
  }

  private static long sizeOf(EntitySummary entity) {
    return Math.max(0, entity.tallies().values().stream().mapToLong(Tally::stored).sum());
  }

  private static List<Tagging> load(StoredTenant tenant, Stream<ScanKey> keys) {
    return tenant.taggings(keys.map(ScanKey::tagging).toList());
  }
}
