package dev.tagyard.dynamodb;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Scan;
import dev.tagyard.port.TextForm;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The items that store a tenant's records, and the writes that a commit makes of them. */
final class Records {
  private static final String OWNER = "tag";
  private static final String ENTITIES = "entities";
  private static final String TAGGINGS = "taggings";

  private Records() {}

  /** All but the head. Events come last, so a journalled commit shows them as it ends. */
  static List<Write> writesOf(Commit commit) {
    TenantId tenant = commit.tenant();
    Changes changes = commit.changes();
    List<Write> writes = new ArrayList<>();
    if (commit.base().isEmpty()) {
      writes.add(Write.put(Item.at(Layout.listing(tenant))));
    }
    addAll(changes.tags(), tag -> Item.of(Layout.tag(tenant, tag.id()), TextForm.TAG, tag), writes);
    addAll(changes.entities(), summary -> entity(tenant, summary), writes);
    addAll(changes.taggings(), tagging -> tagging(tenant, tagging), writes);
    addAll(changes.documents(), document -> document(tenant, document), writes);
    addAll(
        changes.scanKeys().stream().filter(key -> key.latest().scan() != Scan.OF_ENTITY).toList(),
        key -> Item.at(Layout.entry(tenant, key)),
        writes);
    changes.nameOwners().forEach((name, owner) -> writes.add(ownerChange(tenant, name, owner)));
    changes.countDeltas().forEach((tag, delta) -> writes.add(countChange(tenant, tag, delta)));
    for (Envelope event : commit.events()) {
      writes.add(Write.put(Item.of(Layout.event(tenant, event.sequence()), TextForm.EVENT, event)));
    }
    return writes;
  }

  static Item document(TenantId tenant, Document document) {
    Key key = Layout.document(tenant, document.kind(), document.id());
    return Item.of(key, TextForm.DOCUMENT, document);
  }

  static TagId ownerIn(Item owner) {
    return new TagId(owner.text(OWNER));
  }

  static Map.Entry<TagId, TagCounts> countsIn(Item count) {
    return Map.entry(
        new TagId(count.key().sort()),
        new TagCounts(count.number(ENTITIES), count.number(TAGGINGS)));
  }

  private static Item entity(TenantId tenant, EntitySummary summary) {
    return Item.of(Layout.entity(tenant, summary.entity()), TextForm.ENTITY, summary);
  }

  private static Item tagging(TenantId tenant, Tagging tagging) {
    return Item.of(Layout.tagging(tenant, tagging.key()), TextForm.TAGGING, tagging);
  }

  private static Write ownerChange(TenantId tenant, TagName name, Change<TagId> owner) {
    return Write.change(owner, id -> Item.at(Layout.owner(tenant, name)).with(OWNER, id.value()));
  }

  private static Write countChange(TenantId tenant, TagId tag, TagCounts delta) {
    return Write.of(
        Write.Kind.ADD,
        Item.at(Layout.count(tenant, tag))
            .with(ENTITIES, delta.entities())
            .with(TAGGINGS, delta.taggings()));
  }

  private static <T> void addAll(
      List<Change<T>> changes, Function<T, Item> itemOf, List<Write> writes) {
    changes.forEach(change -> writes.add(Write.change(change, itemOf)));
  }
}
