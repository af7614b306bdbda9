package dev.tagyard.domain.decision;

/** How many of a request's taggings were changed, and how many were already as requested. */
public record Applied(int changed, int unchanged) {}
