package dev.tagyard.contract.model.reference;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All the pages of a list.
 *
 * @param total null unless it was asked for
 */
public record Listing<T>(List<T> items, @Nullable Long total) {}
