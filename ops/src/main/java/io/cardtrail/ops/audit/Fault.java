package io.cardtrail.ops.audit;

import java.util.Locale;

/** What an audit can find. */
enum Fault {
  ROW_CORRUPT("the row cannot be read, or does not match its fingerprint"),
  ROW_MISSING("the id points to no row"),
  ROW_DIFFERS("the other datacenter has a row that is missing or different here"),
  ID_WRONG("the id is missing, or does not point to its row"),
  CONFLICT_UNSETTLED("the earliest version of the id must count, and no other"),
  CONFLICT_UNLISTED("the id has more versions than its conflict is listed with"),
  STAMP_MISSING("the day has rows but no stamp, so reads miss them"),
  STAMP_DIFFERS("the other datacenter has a stamp or head that is missing here"),
  HEAD_BEHIND("the card has a stamp later than its heads, so a hot tier can miss it"),
  HEAD_AHEAD("the day lacks the stamp that a head names, so the card never gets hot"),
  BLOCK_CORRUPT("the block fails its checksum, so reads go to the record"),
  BLOCK_WRONG("the block passes as current, but differs from the record");

  private final String meaning;

  Fault(String meaning) {
    this.meaning = meaning;
  }

  String meaning() {
    return meaning;
  }

  /** Whether the record itself is harmed, which nothing can be rebuilt from. */
  boolean harmsRecord() {
    return this == ROW_CORRUPT || this == ROW_MISSING;
  }

  boolean harmsBlock() {
    return this == BLOCK_CORRUPT || this == BLOCK_WRONG;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
