package io.cardtrail.service.simulation;

/** What a history dwells on. Some races are too rare in a mix of everything. */
enum Climate {
  MIXED,
  /** One day of one card, in blocks of several chunks that are read while packers rewrite them. */
  RACING_PACKERS,
  /** Datacenters are wiped again and again, under background work that is slow to go on. */
  WIPES;

  static Climate of(long seed) {
    return switch (Math.floorMod(seed, 8)) {
      case 0 -> RACING_PACKERS;
      case 1 -> WIPES;
      default -> MIXED;
    };
  }
}
