package dev.tagyard.engine.internal.query.selection;

/**
 * The tags on some entities.
 *
 * @param total how many entities they are
 */
public record FacetCounts(Ranking ranking, long total) {}
