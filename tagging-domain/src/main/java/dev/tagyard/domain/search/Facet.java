package dev.tagyard.domain.search;

import dev.tagyard.domain.catalog.TagBrief;

/** A tag, with its count on the entities that matched. */
public record Facet(TagBrief tag, long count) {}
