package dev.tagyard.domain.tagging;

import dev.tagyard.domain.catalog.TagBrief;

/** A tagging with its tag in brief, as callers see it. */
public record NamedTagging(Tagging tagging, TagBrief tag) {}
