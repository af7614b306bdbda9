package dev.tagyard.domain.search;

import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Tagger;

/** Asks what two things of one kind have in common. */
public sealed interface Compare {
  static Compare entities(EntityRef first, EntityRef second) {
    return new OfEntities(first, second);
  }

  static Compare taggers(String first, String second) {
    return new OfTaggers(Tagger.of(first), Tagger.of(second));
  }

  /** Takes any spelling of each tag's name or alias, or its id. An unknown tag is on nothing. */
  static Compare tags(String first, String second) {
    return new OfTags(TagRef.parse(first), TagRef.parse(second));
  }

  /** The tags that two entities have. */
  record OfEntities(EntityRef first, EntityRef second) implements Compare {}

  /** The tags of two taggers' active taggings. */
  record OfTaggers(Tagger first, Tagger second) implements Compare {}

  /** The entities that have two tags. */
  record OfTags(TagRef first, TagRef second) implements Compare {}
}
