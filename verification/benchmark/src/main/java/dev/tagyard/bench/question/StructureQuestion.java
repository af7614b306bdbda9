package dev.tagyard.bench.question;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tagyard.bench.data.Dataset;
import dev.tagyard.bench.data.Filter;
import java.util.List;
import java.util.Map;

/**
 * A question about a hierarchy, a wildcard or a time, with its forms in SQL.
 *
 * @param target the call, under the tenant's path
 * @param speedUp its goal
 * @param sql by a name for each form
 */
public record StructureQuestion(
    String name, String target, double speedUp, Map<String, String> sql) {
  public static final int ROOTS = 20;

  /**
   * Makes the SQL tables from the views of Tagyard's schema, so that both have the same applied
   * times.
   */
  public static List<String> tables(String schema) {
    return List.of(
        "DROP TABLE IF EXISTS timed, names, closure",
        """
        CREATE TABLE timed AS SELECT entity_id::integer AS entity, substr(name, 2)::integer - %d AS tag, applied_at AS applied
        FROM %2$s.taggings JOIN %2$s.tags USING (tenant, tag_id) WHERE tenant = 'main' ORDER BY applied"""
            .formatted(Dataset.TAGS, schema),
        "CREATE INDEX ON timed (tag, entity) INCLUDE (applied)",
        "CREATE INDEX ON timed (entity, tag)",
        "CREATE INDEX ON timed (applied) INCLUDE (tag, entity)",
        "CREATE INDEX ON timed (tag, applied DESC, entity)",
        "CREATE TABLE names AS SELECT tag, 't' || (tag + %d) AS name FROM generate_series(0, %1$d - 1) tag"
            .formatted(Dataset.TAGS),
        "CREATE INDEX ON names (name text_pattern_ops) INCLUDE (tag)",
        "CREATE TABLE closure AS SELECT CASE WHEN tag %% 10 = 9 THEN 0 ELSE 1 + tag %% %d END AS root, tag FROM names"
            .formatted(ROOTS - 1),
        "CREATE INDEX ON closure (root, tag)",
        "VACUUM ANALYZE timed, names, closure");
  }

  /** The first root has every tenth tag, and the others share the rest. */
  public static String rootOf(int tag) {
    return rootName(tag % 10 == 9 ? 0 : 1 + tag % (ROOTS - 1));
  }

  public static String rootName(int root) {
    return "root-" + (100 + root);
  }

  /** Trending counts what was applied from {@code since} on. */
  public static List<StructureQuestion> all(String since) {
    String both = "entities?limit=20&q=" + Filter.A_AND_B.query().replace(" ", "%20");
    String grouped =
        "SELECT entity FROM timed WHERE tag IN (0, 1) GROUP BY entity HAVING min(tag) <> max(tag) ORDER BY %s DESC, entity LIMIT 20";
    String latest =
        """
        (SELECT entity, applied FROM timed a WHERE tag = %d
          AND EXISTS (SELECT FROM timed b WHERE b.tag = %d AND b.entity = a.entity AND b.applied <= a.applied)
          ORDER BY applied DESC, entity LIMIT 20)""";
    return List.of(
        new StructureQuestion(
            "count under a parent of 1,000 tags",
            "entities?count=true&limit=1&q=" + rootName(0),
            30,
            counts("closure WHERE root = 0")),
        new StructureQuestion(
            "count of a wildcard that fits 1,000 tags",
            "entities?count=true&limit=1&q=t11*",
            30,
            counts("names WHERE name LIKE 't11%'")),
        new StructureQuestion(
            "rolled-up facets of 20 roots",
            "facets?roots=true&limit=20",
            20,
            Map.of(
                "plain",
                "SELECT 'root-' || (100 + root), count(*) FROM (SELECT DISTINCT root, entity FROM timed JOIN closure USING (tag)) held GROUP BY root ORDER BY 2 DESC, root",
                "tuned",
                "SELECT 'root-' || (100 + root), (SELECT count(*) FROM (SELECT DISTINCT entity FROM timed WHERE tag = ANY (tags)) held) FROM (SELECT root, array_agg(tag) AS tags FROM closure GROUP BY root) roots ORDER BY 2 DESC, root")),
        new StructureQuestion(
            "trending top 20, of the latest tenth",
            "facets?limit=20&from=" + since,
            20,
            Map.of(
                "plain",
                trending("SELECT DISTINCT tag, entity", since),
                "tuned",
                trending("SELECT tag", since))),
        new StructureQuestion(
            "first page of A AND B by `taggedAt`",
            both + "&sort=taggedAt",
            3,
            Map.of(
                "plain",
                grouped.formatted("max(applied)"),
                "tuned",
                "SELECT entity FROM ("
                    + latest.formatted(0, 1)
                    + " UNION "
                    + latest.formatted(1, 0)
                    + ") newest ORDER BY applied DESC, entity LIMIT 20")),
        new StructureQuestion(
            "first page of A AND B by `taggings`",
            both + "&sort=taggings",
            10,
            Map.of("plain", grouped.formatted("count(*)"))));
  }

  /** The lines of Tagyard's reply, as the SQL gives them. */
  public List<String> linesOf(JsonNode reply) {
    return target.contains("count=true")
        ? List.of(reply.get("total").asText())
        : reply
            .get("items")
            .valueStream()
            .map(
                item ->
                    item.has("count")
                        ? item.get("name").asText() + " " + item.get("count")
                        : item.get("id").asText())
            .toList();
  }

  private static Map<String, String> counts(String tags) {
    String count = "SELECT count(*) FROM (SELECT DISTINCT entity FROM timed WHERE tag %s) matches";
    return Map.of(
        "plain",
        count.formatted("IN (SELECT tag FROM " + tags + ")"),
        "tuned",
        count.formatted("= ANY (ARRAY(SELECT tag FROM " + tags + "))"));
  }

  /** Without DISTINCT, it relies on the data having one tagging of a tag on an entity. */
  private static String trending(String select, String since) {
    return "SELECT 't' || (tag + %d), count(*) FROM (%s FROM timed WHERE applied >= '%s') recent GROUP BY tag ORDER BY 2 DESC, tag LIMIT 20"
        .formatted(Dataset.TAGS, select, since);
  }
}
