package dev.tagyard.domain.decision;

/** How many of a request's taggings it changed, and how many already stood as it asks. */
public record Applied(int changed, int unchanged) {}
