package dev.tagyard.evaluation;

import dev.tagyard.contract.cost.Cost;

/** Dollars for a million capacity units. */
record Prices(double read, double write) {
  Prices {
    if (!(read >= 0 && write >= 0 && Double.isFinite(read + write))) {
      throw new IllegalArgumentException("a price is a number of dollars, 0 or more");
    }
  }

  double ofAMillion(Cost each) {
    return each.readUnits() * read + each.writeUnits() * write;
  }
}
