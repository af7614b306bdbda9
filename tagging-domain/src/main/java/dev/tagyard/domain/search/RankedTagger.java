package dev.tagyard.domain.search;

import dev.tagyard.domain.tagging.Tagger;

/** A tagger, with the number of its active taggings in scope. */
public record RankedTagger(Tagger tagger, long taggings) {}
