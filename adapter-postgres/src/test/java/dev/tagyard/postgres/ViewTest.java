package dev.tagyard.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.port.Draft;
import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.port.Store;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The views that users join their own tables against. */
class ViewTest {
  private static final String DOCUMENTED_JOIN =
      """
      SELECT deals.title || ' ' || array_agg(DISTINCT tags.label)::text
      FROM deals
      JOIN taggings t ON (t.tenant, t.entity_type, t.entity_id) = ('acme', 'deal', deals.id::text)
      JOIN tags ON tags.tenant IN ('acme', '_system') AND tags.tag_id = t.tag_id
      WHERE t.status = 'active'
      GROUP BY deals.id""";

  private final Sandbox sandbox = PostgresFactory.shared().newSandbox();
  private final Admin admin = new Admin(sandbox.url());

  @AfterEach
  void removeSandbox() {
    admin.close();
    sandbox.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"tags", "tag_names", "tag_counts", "taggings", "entities"})
  void aViewHasTheColumnsAndRowsOfFormat1sTable(String name) throws Exception {
    var formats = new FormatTest();
    formats.load(formats.sampleOf(1), sandbox);
    admin.run(
        """
        INSERT INTO tags SELECT tenant, 'tag_7ZYXWVTSRQPNMKJHGFEDCBA986', kind, 'far', label, '', color, entity_types, group_name,
          activate_after, active_for, on_end, aliases, status, merging_into, metadata, '9999-12-31T23:59:59.999Z'
        FROM tags WHERE name = 'old';
        INSERT INTO tag_names VALUES ('acme', 'far', 'tag_7ZYXWVTSRQPNMKJHGFEDCBA986', false)""");
    List<String> table = contents(name);

    sandbox.open().close();

    assertThat(contents(name)).containsExactlyInAnyOrderElementsOf(table);
  }

  @Test
  void theDocumentedJoinAndASearchByTagUseIndexes() {
    try (Store store = sandbox.open()) {
      new TestTenant(store, TenantId.SYSTEM).draft().put(Samples.tag(0, "vip")).commit();
      Draft draft = new TestTenant(store, TenantId.of("acme")).draft();
      for (int i = 1; i <= 5_000; i++) {
        if (i <= 1_000) {
          draft.put(Samples.tag(i, "tag-" + i));
        }
        draft.put(Samples.tagging(Samples.deal("" + i), i % 1_000 + 1, "ann"));
      }
      draft
          .put(Samples.tagging(Samples.deal("7"), 0, "bob"))
          .put(Samples.scheduled(Samples.deal("7"), 1, "bob").withStatus(Status.ENDED))
          .commit();
    }
    admin.run(
        """
        CREATE TABLE deals (id integer PRIMARY KEY, title text);
        INSERT INTO deals VALUES (7, 'Seven');
        ANALYZE deals, store_tenants, store_entries, store_taggings""");
    String byTag =
        "SELECT entity_id FROM taggings WHERE tenant = 'acme' AND tag_id = '%s'"
            .formatted(Samples.tagId(0));

    assertThat(admin.column(DOCUMENTED_JOIN)).containsExactly("Seven {tag-8,vip}");
    assertThat(planOf(DOCUMENTED_JOIN))
        .containsPattern("Index Cond: .*entity_id = ")
        .doesNotContainPattern("Seq Scan on store_(taggings|entries)");
    assertThat(admin.column(byTag)).containsExactly("7");
    assertThat(planOf(byTag))
        .containsPattern("Index Cond: .*\\(tag = ")
        .doesNotContainPattern("Seq Scan on store_(taggings|entries)");
  }

  private String planOf(String sql) {
    return String.join("\n", admin.column("EXPLAIN " + sql));
  }

  /** Each column's definition, and each row. An entity's parallel arrays were in no fixed order. */
  private List<String> contents(String name) {
    String row =
        name.equals("entities")
            ? """
              (to_jsonb(t) - '{tag_ids,active_taggings,stored_taggings,holding_rules}'::text[])::text
              || ARRAY(SELECT tally::text FROM unnest(tag_ids, active_taggings, stored_taggings) tally ORDER BY 1)::text
              || ARRAY(SELECT unnest(holding_rules) ORDER BY 1)::text"""
            : "to_json(t)::text";
    return admin.column(
        """
        SELECT concat_ws(' ', ordinal_position, column_name, udt_name) FROM information_schema.columns
        WHERE table_schema = current_schema AND table_name = '%1$s'
        UNION ALL SELECT %2$s FROM %1$s t"""
            .formatted(name, row));
  }
}
