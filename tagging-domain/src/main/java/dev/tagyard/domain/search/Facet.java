package dev.tagyard.domain.search;

import dev.tagyard.domain.catalog.TagBrief;

/** A tag, with how much of it is on the entities that were asked about. */
public record Facet(TagBrief tag, long count) {}
