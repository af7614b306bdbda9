package dev.tagyard.contract.cost;

import java.util.Comparator;

/**
 * What one call asked of a store.
 *
 * @param roundTrips the longest chain of requests in which each waited for the reply to the last
 * @param readUnits with {@code writeUnits}, zero unless the store bills by the request
 */
public record Cost(int roundTrips, int requests, int readUnits, int writeUnits) {
  public static final Comparator<Cost> CHEAPEST_FIRST =
      Comparator.comparingInt(Cost::roundTrips)
          .thenComparingInt(Cost::requests)
          .thenComparingInt(cost -> cost.readUnits() + cost.writeUnits());

  public boolean isBilled() {
    return readUnits + writeUnits > 0;
  }
}
