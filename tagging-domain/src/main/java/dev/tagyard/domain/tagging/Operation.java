package dev.tagyard.domain.tagging;

import dev.tagyard.domain.catalog.TagSpelling;
import java.util.List;

/** A write to one entity. It is atomic, together with the rules that it triggers. */
public sealed interface Operation permits Apply, Replace, Remove, PutState, PatchState, Forget {
  /** The tags that it names. */
  default List<TagSpelling> tags() {
    return List.of();
  }
}
