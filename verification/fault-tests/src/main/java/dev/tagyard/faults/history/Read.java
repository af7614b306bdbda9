package dev.tagyard.faults.history;

/** A read of one entity that was answered. */
public record Read(String entity, Span span, View view) {}
