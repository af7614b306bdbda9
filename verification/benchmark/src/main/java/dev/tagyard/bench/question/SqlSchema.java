package dev.tagyard.bench.question;

import dev.tagyard.bench.data.Filter;
import java.util.List;

/**
 * The peers. Both hold only integers: no names, taggers, schedules or events. A, B and C are the
 * tags 0, 1 and 2, written into each query so that it has a plan of its own.
 */
public enum SqlSchema {
  NORMALISED("SQL, normalised", "taggings") {
    @Override
    List<String> indexing() {
      return List.of(
          "ALTER TABLE taggings ADD PRIMARY KEY (tag, entity)",
          "CREATE INDEX ON taggings (entity, tag)",
          "ALTER TABLE taggings ALTER tag SET STATISTICS 1000");
    }

    @Override
    String insert(int entity, List<Integer> tags) {
      return "INSERT INTO taggings SELECT " + entity + ", unnest(ARRAY" + tags + ")";
    }

    @Override
    String entities(Filter filter) {
      String tagB = "(SELECT FROM taggings b WHERE b.tag = 1 AND b.entity = a.entity)";
      return switch (filter) {
        case A -> "SELECT entity FROM taggings a WHERE tag = 0";
        case A_AND_B -> entities(Filter.A) + " AND EXISTS " + tagB;
        case A_NOT_B -> entities(Filter.A) + " AND NOT EXISTS " + tagB;
        case A_OR_B_OR_C -> "SELECT DISTINCT entity FROM taggings WHERE tag IN (0, 1, 2)";
      };
    }

    @Override
    String tags(Filter filter) {
      return "SELECT tag FROM taggings WHERE entity IN (" + entities(filter) + ")";
    }
  },

  ARRAY("SQL, array and GIN", "tagged") {
    @Override
    List<String> indexing() {
      return List.of(
          "CREATE TABLE tagged AS SELECT entity, array_agg(tag) AS tags FROM taggings GROUP BY entity ORDER BY entity",
          "ALTER TABLE tagged ADD PRIMARY KEY (entity)",
          "CREATE INDEX ON tagged USING gin (tags) WITH (fastupdate = off)",
          "ALTER TABLE tagged ALTER tags SET STATISTICS 1000");
    }

    @Override
    String insert(int entity, List<Integer> tags) {
      return "INSERT INTO tagged VALUES (" + entity + ", ARRAY" + tags + ")";
    }

    @Override
    String entities(Filter filter) {
      return "SELECT entity FROM tagged WHERE " + condition(filter);
    }

    @Override
    String tags(Filter filter) {
      return "SELECT unnest(tags) AS tag FROM tagged WHERE " + condition(filter);
    }

    private static String condition(Filter filter) {
      return switch (filter) {
        case A -> "tags @> '{0}'";
        case A_AND_B -> "tags @> '{0,1}'";
        case A_NOT_B -> "tags @> '{0}' AND 1 <> ALL (tags)";
        case A_OR_B_OR_C -> "tags && '{0,1,2}'";
      };
    }
  };

  private final String label;
  private final String table;

  SqlSchema(String label, String table) {
    this.label = label;
    this.table = table;
  }

  public String label() {
    return label;
  }

  /** What makes the schema from a bare table of {@code taggings}. */
  abstract List<String> indexing();

  abstract String insert(int entity, List<Integer> tags);

  /** Selects each matching {@code entity} once. It ends in its {@code WHERE} clause. */
  abstract String entities(Filter filter);

  /** Selects each {@code tag} of each matching entity. */
  abstract String tags(Filter filter);

  String delete(int entity) {
    return "DELETE FROM " + table + " WHERE entity = " + entity;
  }

  String select(Question question) {
    Filter filter = question.filter();
    String limit = " LIMIT " + Question.LIMIT;
    return switch (question.kind()) {
      case COUNT -> "SELECT count(*) FROM (" + entities(filter) + ") matches";
      case FACETS ->
          "SELECT tag, count(*) FROM ("
              + tags(filter)
              + ") held GROUP BY 1 ORDER BY 2 DESC, 1"
              + limit;
      case FIRST_PAGE -> entities(filter) + " ORDER BY entity" + limit;
      case LATER_PAGE ->
          entities(filter) + " AND entity > " + question.afterId() + " ORDER BY entity" + limit;
    };
  }
}
