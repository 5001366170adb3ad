package io.cardtrail.service.domain;

/** Where a transaction took place, in degrees. */
public record Location(double latitude, double longitude) {

  public Location {
    // Adding zero turns -0.0 into 0.0, so that both spellings are the same transaction.
    latitude += 0.0;
    longitude += 0.0;
  }
}
