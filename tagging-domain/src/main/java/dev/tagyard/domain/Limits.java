package dev.tagyard.domain;

/** The limits that no policy changes. */
public final class Limits {
  public static final int JSON_DEPTH = 32;

  /** Counts keys, values and brackets. Parsed, a body of tiny tokens takes 30 times its size. */
  public static final int JSON_TOKENS = 1_000_000;

  public static final int PAGE_ITEMS = 1_000;
  public static final int DEFAULT_PAGE_ITEMS = 100;
  public static final int ENTITIES_PER_CALL = 1_000;
  public static final int TAGS_PER_APPLY = 2_000;
  public static final int TAGGINGS_PER_BATCH = 20_000;
  public static final int NAMES_PER_CONDITION = 256;
  public static final int QUERY_DEPTH = 32;
  public static final int METADATA_BYTES = 4 * 1024;
  public static final int STATE_BYTES = 32 * 1024;
  public static final int LABEL_BYTES = 1024;
  public static final int DESCRIPTION_BYTES = 4 * 1024;
  public static final int GROUP_BYTES = 64;
  public static final int RULES_PER_TENANT = 500;
  public static final int WEBHOOKS_PER_TENANT = 50;
  public static final int ALIASES_PER_TAG = 100;
  public static final int ENTITY_TYPES_PER_LIST = 1_000;
  public static final int HIERARCHY_DEPTH = 16;
  public static final int SINGLE_VALUED_KEYS = 100;
  public static final int RULE_QUERY_BYTES = 16 * 1024;
  public static final int TAGGINGS_PER_EXPANSION = 100;

  private Limits() {}

  /** Refuses a request that holds more than {@code limit} of {@code what}. */
  @Internal
  public static void requireRequestWithin(int limit, long count, String what) {
    if (count > limit) {
      throw Code.TOO_LARGE.refusal(
          "the request has %d %s; the limit is %d, so split it", count, what, limit);
    }
  }

  /** Returns {@code limit} if it is a possible size of a page. */
  @Internal
  public static int requirePageSize(int limit) {
    if (limit < 1 || limit > PAGE_ITEMS) {
      throw Code.INVALID_REQUEST.refusal("limit cannot be %d; use 1 to %d", limit, PAGE_ITEMS);
    }
    return limit;
  }
}
