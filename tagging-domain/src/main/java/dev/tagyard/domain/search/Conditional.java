package dev.tagyard.domain.search;

/**
 * A question with a condition on tags. Tags are named by any spelling of a name or an alias, or by
 * id, and each stands for those below it too. Each method returns a copy, and replaces what an
 * earlier call of it set.
 *
 * @param <Q> the question
 */
public interface Conditional<Q> {
  Criteria criteria();

  Q criteria(Criteria criteria);

  /** Requires each of these tags. */
  default Q all(String... tags) {
    Criteria now = criteria();
    return criteria(
        new Criteria(now.query(), Criteria.refs(tags), now.any(), now.none(), now.exact()));
  }

  /** Requires at least one of these tags, unless there are none. */
  default Q any(String... tags) {
    Criteria now = criteria();
    return criteria(
        new Criteria(now.query(), now.all(), Criteria.refs(tags), now.none(), now.exact()));
  }

  /** Forbids each of these tags. */
  default Q none(String... tags) {
    Criteria now = criteria();
    return criteria(
        new Criteria(now.query(), now.all(), now.any(), Criteria.refs(tags), now.exact()));
  }

  /** Forbids every tag that {@link #all} does not name, among the taggings in scope. */
  default Q exact() {
    Criteria now = criteria();
    return criteria(new Criteria(now.query(), now.all(), now.any(), now.none(), true));
  }
}
